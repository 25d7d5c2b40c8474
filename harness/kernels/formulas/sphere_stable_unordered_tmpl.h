// As stable, but q is tried first when h <= 0, as in one published listing.
// With the sphere ahead q is the far root, so every ordinary hit returns the back of the sphere.
#pragma once

#include "harness/kernels/formulas/sphere_stable_tmpl.h"

INLINE struct hit sphere_stable_unordered(struct ray ray, const struct columns *shape) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    struct stable_roots roots = stable_roots(sphere, unit_discriminant(sphere));
    struct hit ordered = nearest_within(ray, roots.q, roots.k_over_q);
    int takes_q = (sphere.h <= 0) & is_within(ray, roots.q);
    return (struct hit){ordered.is_hit, takes_q ? roots.q : ordered.t};
}

FORMULA(sphere_stable_unordered, .name = "stable-unordered", .shape = SHAPE_sphere,
        .summary = "a published listing of stable that tries the far root first");
