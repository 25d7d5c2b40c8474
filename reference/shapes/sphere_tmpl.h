#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape sphere_shape = {
    .id = SHAPE_sphere,
    .name = "sphere",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "|P - c|^2 - r^2"}},
    .margin = MARGIN_SCALED,
    .centre_column = COLUMN_SHAPE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("c", 1), {"r", "r", 1}),
};

INLINE struct bounds sphere_bounds(const double *column) {
    return ball_at(column, fabs(column[3]));
}

INLINE struct form sphere_form_at(triple o, triple d, triple c, number r) {
    triple f = triple_sub(o, c);
    number rr = square(r);
    number a = length_squared(d);
    number arr = mul(a, rr);
    return (struct form){
        .a = a,
        .h = dot(f, d),
        .k = sub(length_squared(f), rr),
        .margin_scale = arr,
        .discriminant = CONDITIONED(sub(arr, length_squared(cross(f, d)))),
    };
}

INLINE struct form sphere_form(triple o, triple d, const number *column) {
    return sphere_form_at(o, d, triple_at(column), column[3]);
}
