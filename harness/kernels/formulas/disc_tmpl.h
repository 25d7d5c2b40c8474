// The plane's crossing, kept if it is within r of the centre.
// naive is the usual shader, as Quilez lists it. It leaves out the rim, and its dot products cancel
// for a shallow ray or an origin near the plane. stable compensates them as the plane's does, and
// forms the point with an FMA. Its rim still moves by the rounding of o - c and of t.
#pragma once

#include "harness/kernels/formulas/plane_tmpl.h"

INLINE struct hit disc_naive(struct ray ray, const struct columns *shape) {
    vec3 f = VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0)));
    vec3 n = vec3_at(shape, 3);
    real r = shape->at[6];
    real slope = dot(ray.d, n);
    IMPLIED_STEP(h, slope / 2);
    real t = STEP(t0, -STEP(k, dot(f, n)) / slope);
    vec3 point = add(f, scale(t, ray.d));
    return (struct hit){(dot(point, point) < r * r) & is_within(ray, t), t};
}

INLINE struct hit disc_stable(struct ray ray, const struct columns *shape) {
    vec3 c = vec3_at(shape, 0);
    vec3 n = vec3_at(shape, 3);
    real r = shape->at[6];
    vec3 f = VECTOR_STEP(f, sub(ray.o, c));
    struct hit hit = solve_compensated(ray, n, STEP(k, compensated_height(ray.o, c, n)));
    vec3 point = fused_step(f, hit.t, ray.d);
    hit.is_hit &= dot(point, point) <= r * r;
    return hit;
}

FORMULA(disc_naive, .name = "naive", .shape = SHAPE_disc, .is_default = true,
        .contract = {.touch = TOUCH_MISS},
        .summary = "one division, then the distance from the centre");
FORMULA(disc_stable, .name = "stable", .shape = SHAPE_disc, .is_default = true,
        .summary = "compensated dot products, and the point by FMA");
