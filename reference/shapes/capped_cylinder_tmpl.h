#pragma once

#include "reference/shapes/cylinder_tmpl.h"

static const struct shape capped_cylinder_shape = {
    .id = SHAPE_capped_cylinder,
    .name = "capped-cylinder",
    .kind = KIND_SOLID,
    .form_count = 3,
    .piece_count = 3,
    .forms = {{.equation = "|(P - a) x u|^2 - r^2 u.u, with u = b - a", .within = 0b110},
              {.equation = "(a - P).u", .is_flat = true, .within = 0b101},
              {.equation = "(P - b).u", .is_flat = true, .within = 0b011}},
    .point_count = 2,
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("a", 1), VECTOR_COLUMNS("b", 1), {"r", "r", 1}),
};

INLINE struct bounds capped_cylinder_bounds(const double *column) {
    struct bounds axis = ball_around(column, 2, 0);
    return ball_at(axis.centre, hypot(axis.radius, column[6]));
}

// The planes square to ab through a and through b, each negative toward the other.
INLINE void end_forms(triple o, triple d, triple a, triple b, struct form *form) {
    form[0] = half_space_form(o, d, a, triple_sub(a, b));
    form[1] = half_space_form(o, d, b, triple_sub(b, a));
}

INLINE void capped_cylinder_forms(triple o, triple d, const number *column, struct form *form) {
    triple a = triple_at(column);
    triple b = triple_at(column + 3);
    form[0] = cylinder_form_at(o, d, a, triple_sub(b, a), column[6]);
    end_forms(o, d, a, b, form + 1);
}

FIRST_FORM(capped_cylinder)
