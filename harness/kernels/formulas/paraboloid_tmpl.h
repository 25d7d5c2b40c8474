// a, h and k of |v x u|^2 - width v.u. Near the axis's direction a goes to zero, and the school
// formula's near root cancels away: the usual fault of a telescope mirror.
#pragma once

#include "harness/kernels/formulas/revolution_tmpl.h"

INLINE struct quadratic paraboloid_quadratic(struct ray ray, const struct columns *shape) {
    struct revolution_terms terms = revolution_terms(ray, shape);
    real width = shape->at[6];
    real a = STEP(a, terms.across.a);
    real h = STEP(h, terms.across.h - width * terms.du / 2);
    return (struct quadratic){a, h, STEP(k, terms.across.k - width * terms.fu)};
}

NAIVE_AND_STABLE(paraboloid);
