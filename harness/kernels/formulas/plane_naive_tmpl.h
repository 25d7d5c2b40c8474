// t = ((p - o).n) / (d.n), or -(o.n + w) / (d.n), and a miss when |d.n| <= 1e-6.
// The threshold assumes unit vectors, and loses real hits near the horizon. one-sided also drops
// hits from behind. Both take a hit at t_min or t_max.
#pragma once

#include "harness/kernels/define_tmpl.h"

INLINE struct hit solve_with_threshold(struct ray ray, vec3 n, real minus_k, int is_two_sided) {
    const real threshold = (real)1e-6;
    real slope = dot(ray.d, n);
    IMPLIED_STEP(h, slope / 2);
    IMPLIED_STEP(k, -minus_k);
    real t = STEP(t0, minus_k / slope);
    int is_steep = (slope < -threshold) | (is_two_sided & (slope > threshold));
    return (struct hit){is_steep & (t >= ray.t_min) & (t <= ray.t_max), t};
}

INLINE struct hit solve_plane(struct ray ray, const struct columns *shape, int is_two_sided) {
    vec3 n = vec3_at(shape, 3);
    return solve_with_threshold(ray, n, dot(sub(vec3_at(shape, 0), ray.o), n), is_two_sided);
}

INLINE struct hit solve_plane_eq(struct ray ray, const struct columns *shape, int is_two_sided) {
    vec3 n = vec3_at(shape, 0);
    return solve_with_threshold(ray, n, -(dot(ray.o, n) + shape->at[3]), is_two_sided);
}

#define NAIVE_AND_ONE_SIDED(shape_name)                                                            \
    INLINE struct hit shape_name##_naive(struct ray ray, const struct columns *shape) {            \
        return solve_##shape_name(ray, shape, 1);                                                  \
    }                                                                                              \
    INLINE struct hit shape_name##_one_sided(struct ray ray, const struct columns *shape) {        \
        return solve_##shape_name(ray, shape, 0);                                                  \
    }                                                                                              \
    FORMULA(shape_name##_naive, .name = "naive", .shape = SHAPE_##shape_name, .is_default = true,  \
            .contract = {.faces = FACES_BOTH, .closed_ends = true},                                \
            .summary = "one division, and a miss when |d.n| <= 1e-6");                             \
    FORMULA(shape_name##_one_sided, .name = "one-sided", .shape = SHAPE_##shape_name,              \
            .contract = {.faces = FACES_FRONT, .closed_ends = true},                               \
            .summary = "naive, for front faces only")

NAIVE_AND_ONE_SIDED(plane);
NAIVE_AND_ONE_SIDED(plane_eq);
