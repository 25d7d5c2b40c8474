#pragma once

#include "reference/shapes/form_tmpl.h"
#include "reference/shapes/principal_axes.h"

// clang-format off
#define QUADRIC_COLUMNS \
    {"qxx", "q", -1}, {"qyy", "q", -1}, {"qzz", "q", -1}, \
    {"qxy", "q", -1}, {"qyz", "q", -1}, {"qxz", "q", -1}, VECTOR_COLUMNS("q", 0), {"q0", "q", 1}
// clang-format on

static const struct shape quadric_shape = {
    .id = SHAPE_quadric,
    .name = "quadric",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "qxx x^2 + ... + qxy x y + ... + qx x + ... + q0"}},
    .margin = MARGIN_RELATIVE,
    SHAPE_COLUMNS(QUADRIC_COLUMNS),
};

INLINE struct bounds quadric_bounds(const double *column) {
    return bounds_of_polynomial(column);
}

// U v, for the upper triangular U with v.U v = the second-order part of F(v).
INLINE triple upper_times(const number *q, triple v) {
    return (triple){dot((triple){q[0], q[3], q[5]}, v), add(mul(q[1], v.y), mul(q[4], v.z)),
                    mul(q[2], v.z)};
}

INLINE struct form quadric_form(triple o, triple d, const number *column) {
    triple ud = upper_times(column, d);
    triple uo = upper_times(column, o);
    triple affine = {add(uo.x, column[6]), add(uo.y, column[7]), add(uo.z, column[8])};
    return (struct form){
        .a = dot(d, ud),
        .h = half(add(dot(o, ud), dot(d, affine))),
        .k = add(dot(o, affine), column[9]),
    };
}
