// a, h and k of |v x u|^2 - r^2 u.u. Both solvers lose the silhouette with distance, and the cross
// products cancel for a ray near the axis's direction.
#pragma once

#include "harness/kernels/formulas/revolution_tmpl.h"

INLINE struct quadratic cylinder_quadratic(struct ray ray, const struct columns *shape) {
    struct revolution_terms terms = revolution_terms(ray, shape);
    real r = shape->at[6];
    real a = STEP(a, terms.across.a);
    real h = STEP(h, terms.across.h);
    return (struct quadratic){a, h, STEP(k, terms.across.k - r * r * terms.uu)};
}

NAIVE_AND_STABLE(cylinder);
