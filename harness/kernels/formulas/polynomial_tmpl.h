// a, h and k of a quadric's ten-term polynomial, summed term by term.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"

INLINE vec3 squares(vec3 u, vec3 v) {
    return (vec3){u.x * v.x, u.y * v.y, u.z * v.z};
}

// In the order of qxy, qyz, qxz.
INLINE vec3 mixed_products(vec3 u, vec3 v) {
    return (vec3){u.x * v.y, u.y * v.z, u.x * v.z};
}

INLINE struct quadratic polynomial_along(vec3 o, vec3 d, const struct columns *shape) {
    vec3 pure = vec3_at(shape, 0);
    vec3 mixed = vec3_at(shape, 3);
    vec3 linear = vec3_at(shape, 6);
    vec3 both_ways = add(mixed_products(o, d), mixed_products(d, o));
    return (struct quadratic){
        .a = dot(pure, squares(d, d)) + dot(mixed, mixed_products(d, d)),
        .h = dot(pure, squares(o, d)) + (dot(mixed, both_ways) + dot(linear, d)) / 2,
        .k = dot(pure, squares(o, o)) + dot(mixed, mixed_products(o, o)) + dot(linear, o) +
             shape->at[9],
    };
}
