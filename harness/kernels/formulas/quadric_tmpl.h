// a, h and k of the ten-term polynomial, summed term by term. It has no centre to subtract, so k
// cancels as soon as the scene is away from the world's origin.
#pragma once

#include "harness/kernels/formulas/polynomial_tmpl.h"

INLINE struct quadratic quadric_quadratic(struct ray ray, const struct columns *shape) {
    return named(polynomial_along(ray.o, ray.d, shape));
}

NAIVE_AND_STABLE(quadric);
