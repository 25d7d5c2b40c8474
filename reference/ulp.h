// ulp(x) = 2^(max(e, e_min) - p + 1), where 2^e <= |x| < 2^(e+1).
//
// At a power of two this is the spacing above, so that a correctly rounded answer is never more
// than half an ulp out. At zero it is the least subnormal, so that an answer lost to underflow
// counts as an error.
#pragma once

#include "reference/crossings.h"
#include "reference/lanes.h"

INLINE lanes lanes_ulp(enum precision precision, lanes x) {
    const struct number_format *format = format_of(precision);
    return lanes_max(lanes_binade(x), lanes_of(format->least_normal)) * (2 * format->unit_roundoff);
}

INLINE double ulp_of(enum precision precision, double x) {
    return lanes_ulp(precision, lanes_of(x))[0];
}

// Whether the numbers that round to this double may differ in their ulp, or in whether a float can
// hold them: it is a power of two, or the last tie between floats below one. For a normal x.
INLINE lane_mask is_turning_point(lanes x) {
    constexpr uint64_t HALF_A_FLOAT_ULP = UINT64_C(1) << 28;
    return (((lane_bits)x + HALF_A_FLOAT_ULP) & ~(SIGN_BIT | EXPONENT_BITS | HALF_A_FLOAT_ULP)) ==
           0;
}

// Toward zero.
INLINE lanes cut_to_margin_bits(lanes x) {
    return (lanes)((lane_bits)x & (UINT64_MAX << (53 - MARGIN_BITS)));
}
