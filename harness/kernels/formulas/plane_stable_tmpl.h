// -k / (d.n) with no threshold, and both dot products compensated as if in twice the precision.
// It needs a true fused multiply-add, and fails only when a product overflows or underflows, or the
// origin is within about 2^-2p of the plane.
#pragma once

#include "harness/kernels/define_tmpl.h"

// A running sum, with the sum of its rounding errors beside it.
struct running_sum {
    real sum, error;
};

INLINE struct running_sum add_term(struct running_sum total, real term) {
    real sum = total.sum + term;
    real term_part = sum - total.sum;
    return (struct running_sum){sum, total.error +
                                         ((total.sum - (sum - term_part)) + (term - term_part))};
}

INLINE struct running_sum add_product(struct running_sum total, real x, real y) {
    real product = x * y;
    total.error += real_fma(x, y, -product);
    return add_term(total, product);
}

INLINE real compensated_dot(struct running_sum start, vec3 u, vec3 v) {
    struct running_sum total =
        add_product(add_product(add_product(start, u.x, v.x), u.y, v.y), u.z, v.z);
    return total.sum + total.error;
}

INLINE struct hit solve_compensated(struct ray ray, vec3 n, real k) {
    real slope = compensated_dot((struct running_sum){0, 0}, ray.d, n);
    IMPLIED_STEP(h, slope / 2);
    real t = STEP(t0, -k / slope);
    return (struct hit){is_within(ray, t), t};
}

INLINE struct hit plane_stable(struct ray ray, const struct columns *shape) {
    vec3 n = vec3_at(shape, 3);
    struct running_sum x = add_term((struct running_sum){ray.o.x, 0}, -shape->at[0]);
    struct running_sum y = add_term((struct running_sum){ray.o.y, 0}, -shape->at[1]);
    struct running_sum z = add_term((struct running_sum){ray.o.z, 0}, -shape->at[2]);
    struct running_sum start = {0, dot((vec3){x.error, y.error, z.error}, n)};
    return solve_compensated(ray, n,
                             STEP(k, compensated_dot(start, (vec3){x.sum, y.sum, z.sum}, n)));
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
