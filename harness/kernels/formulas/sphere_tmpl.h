// What the sphere's formulas share.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"

struct sphere_terms {
    vec3 f;
    real r, h, k;
};

INLINE struct sphere_terms sphere_terms(struct ray ray, const struct columns *shape) {
    vec3 f = VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0)));
    real r = shape->at[3];
    real h = STEP(h, dot(f, ray.d));
    return (struct sphere_terms){f, r, h, STEP(k, dot(f, f) - r * r)};
}

// h^2 - k: the discriminant if the direction has unit length.
INLINE real unit_discriminant(struct sphere_terms sphere) {
    return STEP(D, sphere.h * sphere.h - sphere.k);
}

// r^2 - l.l = D / a, from the ray's closest approach l, at t = closest. It does not cancel with
// distance.
INLINE real perpendicular_discriminant(struct ray ray, struct sphere_terms sphere, real a,
                                       real closest) {
    vec3 l = VECTOR_STEP(l, add(sphere.f, scale(closest, ray.d)));
    real reduced = sphere.r * sphere.r - dot(l, l);
    IMPLIED_STEP(D, a * reduced);
    return reduced;
}
