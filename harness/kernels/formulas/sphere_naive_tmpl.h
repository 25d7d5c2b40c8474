// Roots -h - s and -h + s, with s = sqrt(h^2 - k), as in most shaders.
// It assumes a unit direction. From afar h^2 and k cancel, and the silhouette dissolves.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

INLINE struct hit sphere_naive(struct ray ray, const struct columns *shape) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    real s = STEP(s, real_sqrt(unit_discriminant(sphere)));
    real lower = STEP(t0, -sphere.h - s);
    return first_within(ray, lower, STEP(t1, -sphere.h + s));
}

FORMULA(sphere_naive, .name = "naive", .shape = SHAPE_sphere, .is_default = true,
        .summary = "-h -+ sqrt(h^2 - k) for a unit direction, as in most shaders");
