// q / a and k / q with the discriminant a (r^2 - l.l), after Ray Tracing Gems, chapter 7.
// It holds up with distance. k still cancels near the surface, and l near the silhouette.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

INLINE struct hit sphere_gems(struct ray ray, const struct columns *shape) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    real a = STEP(a, dot(ray.d, ray.d));
    real s = STEP(s, real_sqrt(a * perpendicular_discriminant(ray, sphere, a, -(sphere.h / a))));
    return solve_from_root(ray, (struct quadratic){a, sphere.h, sphere.k}, s);
}

FORMULA(sphere_gems, .name = "gems", .shape = SHAPE_sphere, .is_default = true,
        .summary = "q/a and k/q with the perpendicular discriminant (Ray Tracing Gems ch. 7)");
