// a, h and k of |v x u|^2 - slope^2 (v.u)^2. For a ray along the cone's side a cancels, and the
// school formula then divides by next to nothing.
#pragma once

#include "harness/kernels/formulas/revolution_tmpl.h"

INLINE struct quadratic cone_quadratic(struct ray ray, const struct columns *shape) {
    struct revolution_terms terms = revolution_terms(ray, shape);
    real slope_squared = shape->at[6] * shape->at[6];
    real a = STEP(a, terms.across.a - slope_squared * (terms.du * terms.du));
    real h = STEP(h, terms.across.h - slope_squared * (terms.fu * terms.du));
    return (struct quadratic){a, h,
                              STEP(k, terms.across.k - slope_squared * (terms.fu * terms.fu))};
}

NAIVE_AND_STABLE(cone);
