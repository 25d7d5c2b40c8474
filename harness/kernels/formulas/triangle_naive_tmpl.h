// Moller and Trumbore (1997): Cramer's rule for t and the barycentric u and v, from the corner a.
// Two triangles round their shared edge differently, so rays slip between them.
// threshold adds the paper's miss when |det| < 1e-6. det is twice the area times |d| times the
// cosine, so that drops every triangle under 1e-3 across. naive needs no such guard: the infinity
// or NaN of a division by zero fails the tests.
#pragma once

#include "harness/kernels/define_tmpl.h"

INLINE struct hit solve_by_cramer(struct ray ray, const struct columns *shape, real threshold) {
    vec3 a = vec3_at(shape, 0);
    vec3 ab = sub(vec3_at(shape, 3), a);
    vec3 ac = sub(vec3_at(shape, 6), a);
    vec3 f = sub(ray.o, a);
    vec3 d_ac = cross(ray.d, ac);
    vec3 f_ab = cross(f, ab);
    real det = dot(ab, d_ac);
    IMPLIED_STEP(h, -det / 2);
    real per_det = 1 / det;
    real u = dot(f, d_ac) * per_det;
    real v = dot(ray.d, f_ab) * per_det;
    real t = STEP(t0, STEP(k, dot(ac, f_ab)) * per_det);
    int is_inside = (u >= 0) & (v >= 0) & (u + v <= 1);
    return (struct hit){(real_abs(det) >= threshold) & is_inside & is_within(ray, t), t};
}

INLINE struct hit triangle_naive(struct ray ray, const struct columns *shape) {
    return solve_by_cramer(ray, shape, 0);
}

INLINE struct hit triangle_threshold(struct ray ray, const struct columns *shape) {
    return solve_by_cramer(ray, shape, (real)1e-6);
}

FORMULA(triangle_naive, .name = "naive", .shape = SHAPE_triangle, .is_default = true,
        .summary = "Moller-Trumbore, with no epsilon");
FORMULA(triangle_threshold, .name = "threshold", .shape = SHAPE_triangle,
        .summary = "Moller-Trumbore, and a miss when |det| < 1e-6");
