// A vector register of doubles, one ray to a lane. C's operators work on it, and a comparison gives
// a lane_mask. Every operation here gives the same bits on every instruction set.
#pragma once

#include "reference/precision.h"
#include "reference/vector_set.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 8
#define X86_VECTOR(operation) _mm512_##operation##_pd
#elif defined(__AVX2__) && defined(__FMA__)
#include <immintrin.h>
#define LANES 4
#define X86_VECTOR(operation) _mm256_##operation##_pd
#else
#define LANES 2
#endif

typedef double lanes __attribute__((vector_size(8 * LANES)));
typedef float float_lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t int_lanes __attribute__((vector_size(4 * LANES)));
typedef uint64_t lane_bits __attribute__((vector_size(8 * LANES)));
// All ones in a lane for true, zero for false.
typedef int64_t lane_mask __attribute__((vector_size(8 * LANES)));

constexpr uint64_t SIGN_BIT = UINT64_C(1) << 63;
constexpr uint64_t EXPONENT_BITS = UINT64_C(0x7ff) << 52;

INLINE lanes lanes_of(double x) {
    return x - (lanes){};
}

INLINE lanes lanes_load(const double *from) {
    lanes x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE void lanes_store(double *to, lanes x) {
    memcpy(to, &x, sizeof x);
}

INLINE int_lanes int_lanes_load(const void *from) {
    int_lanes x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE lanes lanes_from_ints(int_lanes x) {
    return __builtin_convertvector(x, lanes);
}

INLINE lanes lanes_select(lane_mask condition, lanes yes, lanes no) {
    return (lanes)((condition & (lane_mask)yes) | (~condition & (lane_mask)no));
}

// x where the condition holds, else +0.
INLINE lanes lanes_where(lane_mask condition, lanes x) {
    return (lanes)(condition & (lane_mask)x);
}

INLINE lanes lanes_abs(lanes x) {
    return (lanes)((lane_bits)x & ~SIGN_BIT);
}

// x, negated where `sign` has its sign bit set.
INLINE lanes lanes_times_sign(lanes x, lanes sign) {
    return (lanes)((lane_bits)x ^ ((lane_bits)sign & SIGN_BIT));
}

// The power of two at or below |x|; zero for a subnormal.
INLINE lanes lanes_binade(lanes x) {
    return (lanes)((lane_bits)x & EXPONENT_BITS);
}

// The nearest integer, ties to even, for |x| < 2^51.
INLINE lanes lanes_nearest_integer(lanes x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

INLINE lanes lanes_round(enum precision precision, lanes x) {
    if (precision_is_wide(precision)) {
        return x;
    }
#if LANES == 4
    return _mm256_cvtps_pd(_mm256_cvtpd_ps(x));
#elif LANES == 8 // with the barrier below, but in a register
    __m256 narrow = _mm512_cvtpd_ps(x);
    __asm__("" : "+v"(narrow));
    return _mm512_cvtps_pd(narrow);
#else
    // GCC has been seen to cancel the two conversions against each other. The barrier stops it.
    float_lanes narrow = __builtin_convertvector(x, float_lanes);
    __asm__("" : "+m"(narrow));
    return __builtin_convertvector(narrow, lanes);
#endif
}

// y where either is NaN.
INLINE lanes lanes_max(lanes x, lanes y) {
#ifdef X86_VECTOR
    return X86_VECTOR(max)(x, y);
#else
    return lanes_select(x > y, x, y);
#endif
}

// y where either is NaN.
INLINE lanes lanes_min(lanes x, lanes y) {
#ifdef X86_VECTOR
    return X86_VECTOR(min)(x, y);
#else
    return lanes_select(x < y, x, y);
#endif
}

INLINE double lanes_largest(lanes x) {
    double largest = x[0];
    for (int lane = 1; lane < LANES; lane++) {
        largest = x[lane] > largest ? x[lane] : largest;
    }
    return largest;
}

INLINE lanes lanes_sqrt(lanes x) {
#ifdef X86_VECTOR
    return X86_VECTOR(sqrt)(x);
#else
    return (lanes){sqrt(x[0]), sqrt(x[1])};
#endif
}

INLINE lanes lanes_fma(lanes x, lanes y, lanes z) {
#ifdef X86_VECTOR
    return X86_VECTOR(fmadd)(x, y, z);
#else
    return (lanes){fma(x[0], y[0], z[0]), fma(x[1], y[1], z[1])};
#endif
}

// Bit i is lane i.
INLINE uint64_t lane_mask_bits(lane_mask mask) {
#if LANES == 8
    return _mm512_movepi64_mask((__m512i)mask);
#elif LANES == 4
    return (uint64_t)_mm256_movemask_pd((__m256d)mask);
#else
    return (uint64_t)((mask[0] & 1) | (mask[1] & 2));
#endif
}

INLINE lane_mask lane_mask_of_bits(uint64_t bits) {
    lane_bits own_bit = {};
    for (int lane = 0; lane < LANES; lane++) {
        own_bit[lane] = UINT64_C(1) << lane;
    }
    return (own_bit & bits) == own_bit;
}

// An unevaluated sum hi + lo.
struct lanes_pair {
    lanes hi, lo;
};

// x + y, exactly.
INLINE struct lanes_pair two_sum(lanes x, lanes y) {
    lanes sum = x + y;
    lanes y_part = sum - x;
    return (struct lanes_pair){sum, (x - (sum - y_part)) + (y - y_part)};
}

// x y, exactly unless it underflows.
INLINE struct lanes_pair two_product(lanes x, lanes y) {
    lanes product = x * y;
    return (struct lanes_pair){product, lanes_fma(x, y, -product)};
}
