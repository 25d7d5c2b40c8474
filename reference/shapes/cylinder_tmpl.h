#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape cylinder_shape = {
    .id = SHAPE_cylinder,
    .name = "cylinder",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "|(P - c) x u|^2 - r^2 u.u"}},
    .margin = MARGIN_SCALED,
    .centre_column = COLUMN_SHAPE,
    .axis_column = COLUMN_SHAPE + 3,
    SHAPE_COLUMNS(VECTOR_COLUMNS("c", 1), VECTOR_COLUMNS("u", 0), {"r", "r", 1}),
};

INLINE struct bounds cylinder_bounds(const double *column) {
    return ball_at(column, ENDLESS_REACH * fabs(column[6]));
}

INLINE struct form cylinder_form_at(triple o, triple d, triple c, triple u, number r) {
    triple f = triple_sub(o, c);
    triple fu = cross(f, u);
    triple du = cross(d, u);
    number uu = length_squared(u);
    number rruu = mul(square(r), uu);
    number a = length_squared(du);
    number scale = mul(a, rruu);
    return (struct form){
        .a = a,
        .h = dot(fu, du),
        .k = sub(length_squared(fu), rruu),
        .margin_scale = scale,
        .discriminant = CONDITIONED(sub(scale, mul(uu, square(dot(f, du))))),
    };
}

INLINE struct form cylinder_form(triple o, triple d, const number *column) {
    return cylinder_form_at(o, d, triple_at(column), triple_at(column + 3), column[6]);
}
