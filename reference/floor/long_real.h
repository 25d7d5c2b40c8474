// MPFR's exact arithmetic, with the two operations that have to round.
#pragma once

#include "reference/exact.h"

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
