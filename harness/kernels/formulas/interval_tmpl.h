// Interval arithmetic that rounds to nearest and then steps each end outward by one number.
#pragma once

#include "harness/kernels/define_tmpl.h"

struct interval {
    real lo, hi;
};

INLINE real next_up(real x) {
    // Adding zero turns -0 into +0.
    real_bits bits = real_to_bits(x + 0);
    real stepped = real_from_bits(bits + 1 - 2 * (bits >> (REAL_BITS - 1)));
    return x < (real)INFINITY ? stepped : x;
}

INLINE struct interval outward(real lo, real hi) {
    return (struct interval){-next_up(-lo), next_up(hi)};
}

INLINE struct interval exactly(real x) {
    return (struct interval){x, x};
}

INLINE real midpoint(struct interval x) {
    return x.lo / 2 + x.hi / 2;
}

INLINE struct interval either(int condition, struct interval x, struct interval y) {
    return (struct interval){condition ? x.lo : y.lo, condition ? x.hi : y.hi};
}

INLINE struct interval negated(struct interval x) {
    return (struct interval){-x.hi, -x.lo};
}

INLINE struct interval plus(struct interval x, struct interval y) {
    return outward(x.lo + y.lo, x.hi + y.hi);
}

INLINE struct interval minus(struct interval x, struct interval y) {
    return plus(x, negated(y));
}

INLINE struct interval hull(real p, real q, real r, real s) {
    return outward(real_min(real_min(p, q), real_min(r, s)),
                   real_max(real_max(p, q), real_max(r, s)));
}

INLINE struct interval times(struct interval x, struct interval y) {
    return hull(x.lo * y.lo, x.lo * y.hi, x.hi * y.lo, x.hi * y.hi);
}

// For a positive factor.
INLINE struct interval multiple(real factor, struct interval x) {
    return outward(factor * x.lo, factor * x.hi);
}

INLINE struct interval over(struct interval x, struct interval y) {
    return either((y.lo <= 0) & (y.hi >= 0), (struct interval){-(real)INFINITY, (real)INFINITY},
                  hull(x.lo / y.lo, x.lo / y.hi, x.hi / y.lo, x.hi / y.hi));
}

INLINE struct interval squared(struct interval x) {
    real least = real_max(real_max(x.lo, -x.hi), 0);
    real most = real_max(-x.lo, x.hi);
    return outward(least * least, most * most);
}

INLINE struct interval square_root(struct interval x) {
    return outward(real_sqrt(real_max(x.lo, 0)), real_sqrt(x.hi));
}
