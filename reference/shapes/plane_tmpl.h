#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape plane_shape = {
    .id = SHAPE_plane,
    .name = "plane",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "(P - p).n", .is_flat = true}},
    .margin = MARGIN_COSINE,
    .centre_column = COLUMN_SHAPE,
    .axis_column = COLUMN_SHAPE + 3,
    SHAPE_COLUMNS(VECTOR_COLUMNS("p", 1), VECTOR_COLUMNS("n", 0)),
};

INLINE struct bounds plane_bounds(const double *column) {
    return ball_at(column, ENDLESS_REACH);
}

INLINE struct form flat_form(triple d, triple n, number k) {
    return (struct form){
        .h = half(dot(d, n)),
        .k = k,
        .margin_scale = mul(length_squared(d), length_squared(n)),
    };
}

INLINE struct form plane_form(triple o, triple d, const number *column) {
    triple n = triple_at(column + 3);
    return flat_form(d, n, dot(triple_sub(o, triple_at(column)), n));
}
