// Double-double estimates with absolute error bounds: the step from a shape's balls to its roots.
#pragma once

#include "reference/crossings.h"
#include "reference/filter/ball_tmpl.h"
#include "reference/ulp.h"

// Within `error` of the true value, apart from SOLVER_ERROR.
struct estimate {
    lanes hi, lo, error;
};

// Bounds the relative error of all the roundings from the coefficients to a root.
constexpr double SOLVER_ERROR = 0x1p-96 * FILTER_BOUND_SCALE;

INLINE struct estimate estimate_of(number x) {
    x = tidy(x);
    // Twice the bound, for the roundings in working out the bound itself.
    lanes error = x.error * (0x1p-52 * FILTER_BOUND_SCALE);
    error = x.limbs == 3 ? error + 2 * lanes_abs(x.lo) : error;
    return (struct estimate){x.hi, x.mid, error};
}

INLINE lane_mask is_zero(struct estimate x) {
    return IS_CAREFUL ? (x.hi == 0) & (x.error == 0) : (lane_mask){};
}

// The true value has the sign of hi, and is within a factor of two of it. False for a NaN.
INLINE lane_mask has_sign(struct estimate x) {
    return 4 * x.error < lanes_abs(x.hi);
}

// It has a sign, and quotients of two such neither overflow nor underflow.
INLINE lane_mask is_moderate(struct estimate x) {
    return has_sign(x) & (lanes_abs(x.hi) > 0x1p-400) & (lanes_abs(x.hi) < 0x1p400);
}

// q = -(h + sign(h) sqrt(D)), for a positive D. The sign is that of h.hi, so nothing cancels.
INLINE struct estimate estimate_q(struct estimate h, struct estimate discriminant) {
    lanes s = lanes_sqrt(discriminant.hi);
    lanes inverse = lanes_where(~is_zero(discriminant), 1 / s);
    lanes s_lo = (lanes_fma(-s, s, discriminant.hi) + discriminant.lo) * (0.5 * inverse);
    struct lanes_pair sum = two_sum(h.hi, lanes_times_sign(s, h.hi));
    return (struct estimate){-sum.hi, -(sum.lo + (h.lo + lanes_times_sign(s_lo, h.hi))),
                             lanes_fma(discriminant.error, inverse, h.error)};
}

// A root as it is handed on.
struct rounded_root {
    lanes t, remainder;
    lanes side; // it has the sign of root - t, or is zero if that is not known
    lane_mask is_certain;
};

// x / y, for a moderate y, and an x that is moderate or zero.
INLINE struct rounded_root round_quotient(struct estimate x, struct estimate y,
                                          bool with_remainder) {
    lanes inverse = 1 / y.hi;
    lanes first = x.hi * inverse;
    lanes second = lanes_fma(-first, y.lo, lanes_fma(-first, y.hi, x.hi) + x.lo) * inverse;
    lanes t = first + second;
    lanes rest = second - (t - first);
    lanes inherited = lanes_fma(lanes_abs(t), y.error, x.error) * lanes_abs(2 * inverse);
    lanes error = lanes_fma(lanes_abs(t), lanes_of(SOLVER_ERROR), inherited);

    struct rounded_root root = {
        .t = IS_CAREFUL ? t + 0.0 : t, // a root of zero is +0
        .side = lanes_where(lanes_abs(rest) > error, rest),
        .is_certain = (t + (rest - error) == t) & (t + (rest + error) == t),
    };
    if (with_remainder) {
        lanes ulp = lanes_ulp(PRECISION_F64, lanes_select(is_zero(x), lanes_of(1), t));
        lanes steps = (1 << REMAINDER_BITS) / ulp;
        lanes least = lanes_nearest_integer((rest - error) * steps);
        root.is_certain &= least == lanes_nearest_integer((rest + error) * steps);
        root.remainder = least * (1.0 / (1 << REMAINDER_BITS));
    }
    return root;
}
