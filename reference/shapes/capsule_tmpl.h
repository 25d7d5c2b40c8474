#pragma once

#include "reference/shapes/capped_cylinder_tmpl.h"
#include "reference/shapes/sphere_tmpl.h"

static const struct shape capsule_shape = {
    .id = SHAPE_capsule,
    .name = "capsule",
    .kind = KIND_SOLID,
    .form_count = 5,
    .piece_count = 3,
    .forms = {{.equation = "|(P - a) x u|^2 - r^2 u.u, with u = b - a", .within = 0b11000},
              {.equation = "|P - a|^2 - r^2", .beyond = 0b01000},
              {.equation = "|P - b|^2 - r^2", .beyond = 0b10000},
              {.equation = "(a - P).u", .is_flat = true},
              {.equation = "(P - b).u", .is_flat = true}},
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("a", 1), VECTOR_COLUMNS("b", 1), {"r", "r", 1}),
};

INLINE struct bounds capsule_bounds(const double *column) {
    return ball_around(column, 2, column[6]);
}

INLINE void capsule_forms(triple o, triple d, const number *column, struct form *form) {
    triple a = triple_at(column);
    triple b = triple_at(column + 3);
    form[0] = cylinder_form_at(o, d, a, triple_sub(b, a), column[6]);
    form[1] = sphere_form_at(o, d, a, column[6]);
    form[2] = sphere_form_at(o, d, b, column[6]);
    end_forms(o, d, a, b, form + 3);
}

FIRST_FORM(capsule)
