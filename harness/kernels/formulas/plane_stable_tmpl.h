// -k / (d.n) with no threshold, and both dot products compensated as if in twice the precision.
// It needs a true fused multiply-add, and fails only when a product overflows or underflows, or the
// origin is within about 2^-2p of the plane.
#pragma once

#include "harness/kernels/formulas/plane_tmpl.h"

INLINE struct hit plane_stable(struct ray ray, const struct columns *shape) {
    vec3 n = vec3_at(shape, 3);
    return solve_compensated(ray, n, STEP(k, compensated_height(ray.o, vec3_at(shape, 0), n)));
}

INLINE struct hit plane_eq_stable(struct ray ray, const struct columns *shape) {
    vec3 n = vec3_at(shape, 0);
    return solve_compensated(
        ray, n, STEP(k, compensated_dot((struct running_sum){shape->at[3], 0}, ray.o, n)));
}

FORMULA(plane_stable, .name = "stable", .shape = SHAPE_plane, .is_default = true,
        .summary = "no threshold, and compensated dot products");
FORMULA(plane_eq_stable, .name = "stable", .shape = SHAPE_plane_eq, .is_default = true,
        .summary = "no threshold, and compensated dot products");
