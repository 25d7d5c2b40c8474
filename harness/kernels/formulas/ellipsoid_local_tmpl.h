// As an instanced sphere: the ray is moved into the unit sphere's space, its direction is made unit
// there, and the sphere's stable roots are scaled back. It fails with distance as stable does.
#pragma once

#include "harness/kernels/formulas/ellipsoid_tmpl.h"

INLINE struct hit ellipsoid_local(struct ray ray, const struct columns *shape) {
    vec3 o = matrix_times(shape, VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0))));
    vec3 stretched = matrix_times(shape, ray.d);
    real length = real_sqrt(STEP(a, dot(stretched, stretched)));
    real h = dot(o, scale(1 / length, stretched));
    IMPLIED_STEP(h, h * length);
    real k = STEP(k, dot(o, o) - 1);
    IMPLIED_STEP(D, (h * h - k) * length * length);
    real s = real_sqrt(h * h - k);
    real q = h > 0 ? -h - s : -h + s;
    real k_over_q = k / q;
    return nearest_within(ray, q / length, (q == 0 ? 0 : k_over_q) / length);
}

FORMULA(ellipsoid_local, .name = "local", .shape = SHAPE_ellipsoid,
        .summary = "the ray is moved into the unit sphere's space and made unit there");
