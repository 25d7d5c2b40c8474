// The margin, cut to MARGIN_BITS, with the proof that the exact one is cut to the same bits.
#pragma once

#define ARITHMETIC "reference/filter/ball_tmpl.h"

#include "reference/filter/estimate_tmpl.h"
#include "reference/shapes/form_tmpl.h"

struct margin {
    lanes value;
    lane_mask is_certain;
};

// A positive ratio: size / scale, or its square root.
struct ratio {
    number size, scale;
    bool is_squared;
};

// Only hi is used here, so a number that has not cancelled need not be tidied.
INLINE lanes error_of_hi(number x) {
    lanes lower = x.limbs == 3 ? lanes_abs(x.mid) + lanes_abs(x.lo) : lanes_abs(x.mid);
    return lanes_fma(x.error, lanes_of(0x1p-53), lower);
}

// Cuts the ratio, which is known to lie below `limit`.
INLINE struct margin cut_ratio(struct ratio ratio, lanes limit) {
    number size = ratio.size;
    number scale = tidy_if_loose(ratio.scale);
    lanes inverse = 1 / scale.hi;
    lanes quotient = size.hi * inverse;
    lanes spread = lanes_fma(quotient, error_of_hi(scale), error_of_hi(size)) * (4 * inverse);
    spread = lanes_fma(quotient, lanes_of(0x1p-49), spread) * FILTER_BOUND_SCALE;
    lanes low = ratio.is_squared ? lanes_sqrt(quotient - spread) : quotient - spread;
    lanes high = ratio.is_squared ? lanes_sqrt(quotient + spread) : quotient + spread;

    lane_mask is_sound =
        (lanes_min(size.hi, scale.hi) > 0x1p-800) & (quotient > 0x1p-900) & (quotient < 0x1p900);
    low = cut_to_margin_bits(low);
    high = cut_to_margin_bits(lanes_min(limit, high));
    struct margin margin = {low, is_sound & (low == high) & (spread < quotient * 0x1p-22)};
    if (IS_CAREFUL && lane_mask_bits(is_sound & ~margin.is_certain) != 0) {
        // low and high are neighbours, so one sign says which it is.
        number edge = ball_of(ratio.is_squared ? high * high : high);
        struct estimate excess = estimate_of(sub(size, mul(edge, scale)));
        lane_mask is_decided = has_sign(excess) | is_zero(excess);
        margin.value = lanes_select(excess.hi >= 0, high, low);
        margin.is_certain |= is_sound & is_decided & (spread < quotient * 0x1p-22);
    }
    return margin;
}

// D / (h^2 + |a k|) is exactly 1 if a k <= 0, exactly -1 if h = 0, and else strictly between.
INLINE struct margin relative_margin(const struct form *form, number size) {
    struct estimate a = estimate_of(form->a);
    struct estimate h = estimate_of(form->h);
    struct estimate k = estimate_of(form->k);
    lane_mask has_signs = has_sign(a) & has_sign(k);
    lane_mask is_unit =
        is_zero(a) | is_zero(k) | is_zero(h) | (has_signs & ((a.hi < 0) ^ (k.hi < 0)));
    number scale = add(square(form->h), mul(form->a, form->k));
    lanes limit = lanes_select(has_sign(h), lanes_of(1 - 0x1p-53), lanes_of((double)INFINITY));
    struct margin margin = cut_ratio((struct ratio){size, scale, false}, limit);
    return (struct margin){lanes_select(is_unit, lanes_of(1), margin.value),
                           is_unit | (has_signs & margin.is_certain)};
}

// `side` is tidy, and has the margin's sign: it is h for a flat shape, else the discriminant.
INLINE struct margin find_margin(enum margin_kind kind, const struct form *form, number side) {
    number size = times_sign(side, side.hi);
    struct margin margin;

    if (kind == MARGIN_RELATIVE) {
        margin = relative_margin(form, size);

    } else {
        struct ratio ratio = {size, form->margin_scale, kind == MARGIN_COSINE};
        ratio.size = ratio.is_squared ? square(add(size, size)) : size;
        margin = cut_ratio(ratio, lanes_of((double)INFINITY));
    }
    margin.value = lanes_times_sign(margin.value, side.hi);
    if (IS_CAREFUL) {
        // A zero over a scale that may itself be zero is not decided. With D = 0, a relative
        // margin's scale is 2 h^2.
        struct estimate scale = estimate_of(kind == MARGIN_RELATIVE ? form->h : form->margin_scale);
        lane_mask is_nil = is_zero(estimate_of(side));
        lane_mask has_none = kind == MARGIN_RELATIVE ? is_zero(scale) & is_nil : is_zero(scale);
        lane_mask has_scale = has_sign(scale);
        margin.value =
            lanes_select(has_none, lanes_of((double)NAN), lanes_where(~is_nil, margin.value));
        margin.is_certain = has_none | (is_nil & has_scale) | (~is_nil & margin.is_certain);
    }
    return margin;
}
