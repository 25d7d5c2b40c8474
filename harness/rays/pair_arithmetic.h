// Pairs of doubles, for the shapes' templates. They hold about 100 bits, and no error bound.
#pragma once

#include "reference/lanes.h"

typedef struct lanes_pair number;

INLINE number add(number x, number y) {
    number sum = two_sum(x.hi, y.hi);
    return two_sum(sum.hi, sum.lo + (x.lo + y.lo));
}

INLINE number sub(number x, number y) {
    return add(x, (number){-y.hi, -y.lo});
}

INLINE number mul(number x, number y) {
    number product = two_product(x.hi, y.hi);
    return (number){product.hi, lanes_fma(x.hi, y.lo, lanes_fma(x.lo, y.hi, product.lo))};
}

INLINE number square(number x) {
    return mul(x, x);
}

INLINE number half(number x) {
    return (number){0.5 * x.hi, 0.5 * x.lo};
}

INLINE number absolute(number x) {
    return (number){lanes_abs(x.hi), lanes_times_sign(x.lo, x.hi)};
}

#define is_unset(x) ((void)(x), true)
#define number_like(other, x) ((number){.hi = lanes_of(x)})
#define CONDITIONED(discriminant) ((number){})
