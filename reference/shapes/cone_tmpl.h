#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape cone_shape = {
    .id = SHAPE_cone,
    .name = "cone",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "|(P - c) x u|^2 - slope^2 ((P - c).u)^2"}},
    .margin = MARGIN_RELATIVE,
    .centre_column = COLUMN_SHAPE,
    .axis_column = COLUMN_SHAPE + 3,
    SHAPE_COLUMNS(VECTOR_COLUMNS("c", 1), VECTOR_COLUMNS("u", 0), {"slope", "slope", 0}),
};

// Out to where its radius is 2.
INLINE struct bounds cone_bounds(const double *column) {
    return ball_at(column, column[6] != 0 ? hypot(2, 2 / column[6]) : 0);
}

// With m = f x d: D = u.u (slope^2 |m x u|^2 - (m.u)^2).
INLINE number cone_discriminant(triple m, triple u, number slope) {
    return mul(length_squared(u),
               sub(mul(square(slope), length_squared(cross(m, u))), square(dot(m, u))));
}

INLINE struct form cone_form(triple o, triple d, const number *column) {
    triple f = triple_sub(o, triple_at(column));
    triple u = triple_at(column + 3);
    triple fu = cross(f, u);
    triple du = cross(d, u);
    number f_radius = mul(column[6], dot(f, u));
    number d_radius = mul(column[6], dot(d, u));
    return (struct form){
        .a = sub(length_squared(du), square(d_radius)),
        .h = sub(dot(fu, du), mul(f_radius, d_radius)),
        .k = sub(length_squared(fu), square(f_radius)),
        .discriminant = CONDITIONED(cone_discriminant(cross(f, d), u, column[6])),
    };
}
