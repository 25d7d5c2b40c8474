// What shapes/margins_tmpl.h is written with in the filter: intervals that hold the true ratios.
#pragma once

#include "reference/filter/estimate_tmpl.h"

typedef struct {
    lanes low, high;
    lane_mask is_sound; // where it is not, the ends mean nothing
} share;

// Far more than a quotient and its spread can lose to underflow.
constexpr double UNDERFLOW_SPREAD = 0x1p-1000;

INLINE share share_of(number top, number bottom) {
    struct estimate x = estimate_of(top);
    struct estimate y = estimate_of(bottom);
    lanes quotient = x.hi / y.hi;
    lanes inverse = 2 / lanes_abs(y.hi);
    lanes inherited = lanes_fma(lanes_abs(quotient), y.error * inverse, x.error * inverse);
    lanes spread =
        lanes_fma(lanes_abs(quotient), lanes_of(0x1p-50 * FILTER_BOUND_SCALE), inherited) +
        UNDERFLOW_SPREAD;
    lane_mask is_sound = has_sign(y) & (lanes_abs(y.hi) > 0x1p-800) & (lanes_abs(y.hi) < 0x1p900) &
                         (spread < 0x1p800);
    if (IS_CAREFUL) {
        lane_mask is_short = (x.lo == 0) & (y.lo == 0) & (x.error == 0) & (y.error == 0) &
                             (lanes_abs(x.hi) > 0x1p-800);
        lane_mask is_exact = is_zero(x) | (is_short & (lanes_fma(quotient, y.hi, -x.hi) == 0));
        lane_mask is_infinite = is_zero(y) & (has_sign(x) | is_zero(x));
        lanes infinity =
            lanes_select(x.hi < 0, lanes_of(-(double)INFINITY), lanes_of((double)INFINITY));
        quotient = lanes_select(is_infinite, infinity, quotient + 0.0);
        spread = lanes_where(~(is_exact | is_infinite), spread);
        is_sound |= is_infinite;
    }
    return (share){quotient - spread, quotient + spread, is_sound};
}

INLINE share share_least(share x, share y) {
    return (share){lanes_min(x.low, y.low), lanes_min(x.high, y.high), x.is_sound & y.is_sound};
}

INLINE share share_most(share x, share y) {
    return (share){lanes_max(x.low, y.low), lanes_max(x.high, y.high), x.is_sound & y.is_sound};
}

INLINE share share_negative(share x) {
    return (share){0 - x.high, 0 - x.low, x.is_sound};
}

// Where the sign is not known, it gives a NaN, which no share is sound with.
INLINE number where_negative(number test, number yes, number no) {
    struct estimate sign = estimate_of(test);
    lane_mask is_unknown = ~(has_sign(sign) | is_zero(sign));
    lane_mask is_negative = sign.hi < 0;
    return (number){
        .hi = (lanes)((lane_mask)lanes_select(is_negative, yes.hi, no.hi) | is_unknown),
        .mid = lanes_select(is_negative, yes.mid, no.mid),
        .lo = lanes_select(is_negative, yes.lo, no.lo),
        .error = lanes_select(is_negative, yes.error, no.error),
        .limbs = yes.limbs > no.limbs ? yes.limbs : no.limbs,
        .degree = yes.degree > no.degree ? yes.degree : no.degree,
        .spread = yes.spread > no.spread ? yes.spread : no.spread,
        .has_error = yes.has_error || no.has_error,
    };
}

// The margin cut to MARGIN_BITS, or infinite if there is none, or NaN if that is not decided.
INLINE lanes share_cut(share x) {
    lanes low = cut_to_margin_bits(x.low);
    lane_mask is_in_range = (lanes_abs(low) > 0x1p-900) | ((x.low == 0) & (x.high == 0));
    return (lanes)((lane_mask)low |
                   ~(x.is_sound & is_in_range & (low == cut_to_margin_bits(x.high))));
}
