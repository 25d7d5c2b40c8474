#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape triangle_shape = {
    .id = SHAPE_triangle,
    .name = "triangle",
    .kind = KIND_SURFACE,
    .form_count = 4,
    .piece_count = 1,
    .forms = {{.equation = "(P - a).((b - a) x (c - a))", .is_flat = true, .within = 0b1110},
              {.equation = "outward of the edge ab", .is_flat = true},
              {.equation = "outward of the edge bc", .is_flat = true},
              {.equation = "outward of the edge ca", .is_flat = true}},
    .point_count = 3,
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("a", 1), VECTOR_COLUMNS("b", 1), VECTOR_COLUMNS("c", 1)),
};

INLINE struct bounds triangle_bounds(const double *column) {
    return ball_around(column, 3, 0);
}

INLINE void triangle_forms(triple o, triple d, const number *column, struct form *form) {
    triple a = triple_at(column);
    triple b = triple_at(column + 3);
    triple c = triple_at(column + 6);
    triple n = cross(triple_sub(b, a), triple_sub(c, a));
    form[0] = half_space_form(o, d, a, n);
    form[1] = half_space_form(o, d, a, cross(triple_sub(b, a), n));
    form[2] = half_space_form(o, d, b, cross(triple_sub(c, b), n));
    form[3] = half_space_form(o, d, c, cross(triple_sub(a, c), n));
}

FIRST_FORM(triangle)
