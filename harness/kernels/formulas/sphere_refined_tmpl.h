// Solves as naive does along the direction made unit. If the lower root is over 10 r away, it moves
// the origin there and solves again: the method of the OptiX SDK. Both passes ask for D > 0.
// The second pass mends t, but the first has already decided hit or miss, no better than naive.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

struct chord {
    real middle, half_squared; // the roots are middle -+ half
};

INLINE struct chord chord_of(vec3 f, vec3 unit, real r) {
    real h = dot(f, unit);
    return (struct chord){-h, h * h - (dot(f, f) - r * r)};
}

INLINE struct hit sphere_refined(struct ray ray, const struct columns *shape) {
    vec3 f = VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0)));
    real r = shape->at[3];
    real per_length = 1 / real_sqrt(STEP(a, dot(ray.d, ray.d)));
    vec3 unit = scale(per_length, ray.d);
    struct chord first = chord_of(f, unit, r);
    IMPLIED_STEP(h, -first.middle / per_length);
    IMPLIED_STEP(k, dot(f, f) - r * r);
    IMPLIED_STEP(D, first.half_squared * dot(ray.d, ray.d));
    real half = real_sqrt(first.half_squared);
    IMPLIED_STEP(s, half / per_length);
    real rough = first.middle - half;
    int is_far = real_abs(rough) > 10 * r;
    struct chord second = chord_of(add(f, scale(rough, unit)), unit, r);
    // If the second pass finds no chord, the first one's lower root and length stand.
    int is_refined = is_far & (second.half_squared > 0);
    real second_half = real_sqrt(second.half_squared);
    real lower = is_refined ? rough + (second.middle - second_half) : rough;
    real far_upper = (second.middle + (is_refined ? second_half : half)) + rough;
    real upper = is_far ? far_upper : first.middle + half;
    lower = STEP(t0, lower * per_length);
    struct hit hit = first_within(ray, lower, STEP(t1, upper * per_length));
    hit.is_hit &= first.half_squared > 0;
    return hit;
}

FORMULA(sphere_refined, .name = "refined", .shape = SHAPE_sphere,
        .summary = "naive, and solved again from the hit if that is over 10 r away");
