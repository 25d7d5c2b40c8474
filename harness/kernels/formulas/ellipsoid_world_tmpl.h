// In world space, with the form Q = M^T M and stable roots.
// Forming Q squares the axis ratio, so a squashed ellipsoid is lost at half the ratio's bits.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"

INLINE vec3 matrix_column(const struct columns *shape, int column) {
    return (vec3){shape->at[3 + column], shape->at[6 + column], shape->at[9 + column]};
}

INLINE vec3 form_times(const struct columns *shape, vec3 v) {
    vec3 x = matrix_column(shape, 0);
    vec3 y = matrix_column(shape, 1);
    vec3 z = matrix_column(shape, 2);
    return (vec3){dot((vec3){dot(x, x), dot(x, y), dot(x, z)}, v),
                  dot((vec3){dot(x, y), dot(y, y), dot(y, z)}, v),
                  dot((vec3){dot(x, z), dot(y, z), dot(z, z)}, v)};
}

INLINE struct hit ellipsoid_world(struct ray ray, const struct columns *shape) {
    vec3 f = VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0)));
    vec3 qd = form_times(shape, ray.d);
    real a = STEP(a, dot(ray.d, qd));
    real h = STEP(h, dot(f, qd));
    return solve_stably(ray, (struct quadratic){a, h, STEP(k, dot(f, form_times(shape, f)) - 1)});
}

FORMULA(ellipsoid_world, .name = "world", .shape = SHAPE_ellipsoid,
        .summary = "the form M^T M in world space, with stable roots");
