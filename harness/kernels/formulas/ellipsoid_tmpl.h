// a, h and k from M f and M d. Both solvers lose the silhouette with distance, as for a sphere.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"

INLINE vec3 matrix_times(const struct columns *shape, vec3 v) {
    return (vec3){dot(vec3_at(shape, 3), v), dot(vec3_at(shape, 6), v), dot(vec3_at(shape, 9), v)};
}

INLINE struct quadratic ellipsoid_quadratic(struct ray ray, const struct columns *shape) {
    vec3 mf = matrix_times(shape, VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0))));
    vec3 md = matrix_times(shape, ray.d);
    real a = STEP(a, dot(md, md));
    real h = STEP(h, dot(mf, md));
    return (struct quadratic){a, h, STEP(k, dot(mf, mf) - 1)};
}

NAIVE_AND_STABLE(ellipsoid);
