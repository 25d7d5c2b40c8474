// Moves the origin along the ray, in world space, to the closest approach; subtracts the centre;
// solves with q / a and k / q; and adds the shift back: the method of Mitsuba 3. The shift is
// -h / |d|, which reaches the closest approach only for a unit direction.
// It holds up with distance, but the moved origin is rounded to the world's coordinates. Adding the
// shift cancels when the origin is close to the surface.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

INLINE struct hit sphere_shifted(struct ray ray, const struct columns *shape) {
    vec3 c = vec3_at(shape, 0);
    vec3 f = VECTOR_STEP(f, sub(ray.o, c));
    real r = shape->at[3];
    real a = STEP(a, dot(ray.d, ray.d));
    real shift = -STEP(h, dot(f, ray.d)) / real_sqrt(a);
    vec3 l = sub(fused_step(ray.o, shift, ray.d), c);
    // Moving the origin along the ray changes h and k, but not D.
    struct quadratic moved = {a, dot(l, ray.d), dot(l, l) - r * r};
    (void)VECTOR_STEP(l, sub(l, scale(moved.h / a, ray.d)));
    real s = STEP(s, real_sqrt(STEP(D, real_fma(moved.h, moved.h, -(a * moved.k)))));
    real q = moved.h >= 0 ? -moved.h - s : -moved.h + s;
    real k_over_q = moved.k / q;
    return nearest_within(ray, shift + q / a, shift + (q == 0 ? 0 : k_over_q));
}

FORMULA(sphere_shifted, .name = "shifted", .shape = SHAPE_sphere,
        .summary = "solved from the closest approach, with the shift added back");
