// MPFR's exact arithmetic, with the two operations that have to round.
#pragma once

#include "reference/exact.h"

#include <float.h>
#include <math.h>

// A result is this much longer than its first operand.
constexpr int GUARD_BITS = 128;

static inline number quotient(number x, number y) {
    number result = exact_blank(x.pool, mpfr_get_prec(x.value) + GUARD_BITS);
    mpfr_div(result.value, x.value, y.value, MPFR_RNDN);
    return result;
}

static inline number square_root(number x) {
    number result = exact_blank(x.pool, mpfr_get_prec(x.value) + GUARD_BITS);
    mpfr_sqrt(result.value, x.value, MPFR_RNDN);
    return result;
}

static inline double to_double(number x) {
    return mpfr_get_d(x.value, MPFR_RNDN);
}

// x / y for a y that is not zero, cut toward zero to a normal double, or zero.
static inline double ratio_to_double(number x, number y) {
    MPFR_DECL_INIT(ratio, DBL_MANT_DIG);
    mpfr_div(ratio, x.value, y.value, MPFR_RNDZ);
    double cut = mpfr_get_d(ratio, MPFR_RNDZ);
    return exact_sign(x) == 0 ? 0 : copysign(fmax(fabs(cut), DBL_MIN), cut);
}
