// Double-double arithmetic for one ray, under the names that long_real.h has.
#pragma once

#include "reference/vector_set.h"

#include <math.h>

typedef struct {
    double hi, lo;
} number;

INLINE number pair_of(double large, double small) {
    double hi = large + small;
    return (number){hi, small - (hi - large)};
}

INLINE number add(number x, number y) {
    double sum = x.hi + y.hi;
    double y_part = sum - x.hi;
    return pair_of(sum, ((x.hi - (sum - y_part)) + (y.hi - y_part)) + (x.lo + y.lo));
}

INLINE number sub(number x, number y) {
    return add(x, (number){-y.hi, -y.lo});
}

INLINE number mul(number x, number y) {
    double product = x.hi * y.hi;
    return (number){product, fma(x.lo, y.hi, fma(x.hi, y.lo, fma(x.hi, y.hi, -product)))};
}

INLINE number square(number x) {
    return mul(x, x);
}

INLINE number half(number x) {
    return (number){x.hi / 2, x.lo / 2};
}

INLINE number quotient(number x, number y) {
    double first = x.hi / y.hi;
    return pair_of(first, (fma(-first, y.hi, x.hi) + fma(-first, y.lo, x.lo)) / y.hi);
}

INLINE number square_root(number x) {
    double first = sqrt(x.hi);
    return first == 0 ? x : pair_of(first, (fma(-first, first, x.hi) + x.lo) / (2 * first));
}

INLINE double to_double(number x) {
    return x.hi + x.lo;
}

INLINE int sign_of(number x) {
    return (x.hi > 0) - (x.hi < 0);
}

INLINE number absolute(number x) {
    return x.hi < 0 ? (number){-x.hi, -x.lo} : x;
}

INLINE double ratio_to_double(number x, number y) {
    return to_double(x) / to_double(y);
}

// Signs are taken from the rounded roots, since the exact tests' products would overflow.
#define IS_ROUNDED

// A zero passes for unset, which only has it worked out a second way.
INLINE bool is_unset(number x) {
    return x.hi == 0;
}

#define number_like(other, x) ((void)(other), (number){x, 0})
#define CONDITIONED(discriminant) (discriminant)
