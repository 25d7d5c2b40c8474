#pragma once

#include "reference/shapes/form_tmpl.h"
#include "reference/shapes/principal_axes.h"

static const struct shape ellipsoid_shape = {
    .id = SHAPE_ellipsoid,
    .name = "ellipsoid",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "|M (P - c)|^2 - 1"}},
    .margin = MARGIN_SCALED,
    .centre_column = COLUMN_SHAPE,
    // clang-format off
    SHAPE_COLUMNS(VECTOR_COLUMNS("c", 1),
                  {"m00", "m", -1}, {"m01", "m", -1}, {"m02", "m", -1},
                  {"m10", "m", -1}, {"m11", "m", -1}, {"m12", "m", -1},
                  {"m20", "m", -1}, {"m21", "m", -1}, {"m22", "m", -1}),
    // clang-format on
};

INLINE struct bounds ellipsoid_bounds(const double *column) {
    return ball_at(column, longest_semi_axis(column + 3));
}

INLINE triple matrix_times(const number *m, triple v) {
    return (triple){dot(triple_at(m), v), dot(triple_at(m + 3), v), dot(triple_at(m + 6), v)};
}

INLINE struct form ellipsoid_form(triple o, triple d, const number *column) {
    triple mf = matrix_times(column + 3, triple_sub(o, triple_at(column)));
    triple md = matrix_times(column + 3, d);
    number a = length_squared(md);
    return (struct form){
        .a = a,
        .h = dot(mf, md),
        .k = sub(length_squared(mf), number_like(a, 1)),
        .margin_scale = a,
        .discriminant = CONDITIONED(sub(a, length_squared(cross(mf, md)))),
    };
}
