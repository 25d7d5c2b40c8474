// -h/a -+ sqrt((r^2 - l.l) / a), with 1/a formed once: the method of Embree and Cycles.
// It holds up with distance. The root near zero cancels when the origin is close to the surface.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

INLINE struct hit sphere_perpendicular(struct ray ray, const struct columns *shape) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    real a = STEP(a, dot(ray.d, ray.d));
    real per_a = 1 / a;
    real closest = -(sphere.h * per_a);
    real half_chord = real_sqrt(perpendicular_discriminant(ray, sphere, a, closest) * per_a);
    IMPLIED_STEP(s, a * half_chord);
    real lower = STEP(t0, closest - half_chord);
    return first_within(ray, lower, STEP(t1, closest + half_chord));
}

FORMULA(sphere_perpendicular, .name = "perpendicular", .shape = SHAPE_sphere,
        .summary = "from the closest approach l: -h/a -+ sqrt((r^2 - l.l) / a)");
