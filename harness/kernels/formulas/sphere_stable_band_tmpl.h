// As stable, with a tolerance: |D| <= 4 ulp(h^2) is taken as a tangent, or else as a miss.
// The band is far wider than the sphere once it is distant, so one kind of error becomes the other.
#pragma once

#include "harness/kernels/formulas/sphere_stable_tmpl.h"

INLINE real real_ulp(real x) {
    // Infinity's bits are the mask of the exponent.
    real binade = real_from_bits(real_to_bits(x) & real_to_bits((real)INFINITY));
    return real_max(binade, REAL_MIN) * REAL_EPSILON;
}

INLINE struct hit solve_with_band(struct ray ray, const struct columns *shape, int band_hits) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    real computed = unit_discriminant(sphere);
    int is_in_band = real_abs(computed) <= 4 * real_ulp(sphere.h * sphere.h);
    struct stable_roots roots = stable_roots(sphere, is_in_band ? 0 : computed);
    struct hit hit = nearest_within(ray, roots.q, roots.k_over_q);
    hit.is_hit &= band_hits | !is_in_band;
    return hit;
}

INLINE struct hit sphere_stable_band(struct ray ray, const struct columns *shape) {
    return solve_with_band(ray, shape, 1);
}

INLINE struct hit sphere_stable_band_miss(struct ray ray, const struct columns *shape) {
    return solve_with_band(ray, shape, 0);
}

FORMULA(sphere_stable_band, .name = "stable-band", .shape = SHAPE_sphere,
        .summary = "stable, with |D| <= 4 ulp(h^2) taken as a tangent");
FORMULA(sphere_stable_band_miss, .name = "stable-band-miss", .shape = SHAPE_sphere,
        .summary = "stable, with that band taken as a miss");
