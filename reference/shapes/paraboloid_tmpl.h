#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape paraboloid_shape = {
    .id = SHAPE_paraboloid,
    .name = "paraboloid",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "|(P - c) x u|^2 - width (P - c).u"}},
    .margin = MARGIN_RELATIVE,
    .centre_column = COLUMN_SHAPE,
    .axis_column = COLUMN_SHAPE + 3,
    SHAPE_COLUMNS(VECTOR_COLUMNS("c", 1), VECTOR_COLUMNS("u", 0), {"width", "width", 1}),
};

// Out to where its radius is 1.5 widths.
INLINE struct bounds paraboloid_bounds(const double *column) {
    const double *u = column + 3;
    double length = length_of(u);
    double half_height = 1.125 * column[6] * length;
    double middle[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = column[axis] + u[axis] / length * half_height;
    }
    return ball_at(middle, hypot(1.5 * column[6], half_height));
}

// With m = f x d: D = rise^2 - u.u ((m.u)^2 + width (d x u).m).
INLINE number paraboloid_discriminant(triple m, triple u, triple du, number width, number rise) {
    return sub(square(rise),
               mul(length_squared(u), add(square(dot(m, u)), mul(width, dot(du, m)))));
}

INLINE struct form paraboloid_form(triple o, triple d, const number *column) {
    triple f = triple_sub(o, triple_at(column));
    triple u = triple_at(column + 3);
    number width = column[6];
    triple fu = cross(f, u);
    triple du = cross(d, u);
    number rise = half(mul(width, dot(d, u)));
    return (struct form){
        .a = length_squared(du),
        .h = sub(dot(fu, du), rise),
        .k = sub(length_squared(fu), mul(width, dot(f, u))),
        .discriminant = CONDITIONED(paraboloid_discriminant(cross(f, d), u, du, width, rise)),
    };
}
