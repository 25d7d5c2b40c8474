// Roots q and k / q, with q = -h - sign(h) sqrt(h^2 - k), as in numerical texts.
// It assumes a unit direction. It has naive's discriminant, and so naive's false hits and misses.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

struct stable_roots {
    real q, k_over_q;
};

INLINE struct stable_roots stable_roots(struct sphere_terms sphere, real unit_discriminant) {
    real s = STEP(s, real_sqrt(unit_discriminant));
    real q = STEP(q, sphere.h > 0 ? -sphere.h - s : -sphere.h + s);
    real k_over_q = sphere.k / q;
    return (struct stable_roots){q, q == 0 ? 0 : k_over_q};
}

INLINE struct hit sphere_stable(struct ray ray, const struct columns *shape) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    struct stable_roots roots = stable_roots(sphere, unit_discriminant(sphere));
    return nearest_within(ray, roots.q, roots.k_over_q);
}

FORMULA(sphere_stable, .name = "stable", .shape = SHAPE_sphere, .is_default = true,
        .summary = "q and k/q for a unit direction, as in numerical texts");
