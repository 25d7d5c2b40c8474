// rayulp.h: ray intersection routines that stay accurate where the usual formulas fail.
// One file for C99 and C++11, under the MIT licence.
// This file is generated from harness/routines/parts/ in the rayulp project: edit those.
//
// Each routine looks for the smallest t with t_min < t < t_max at which o + t d lies on the shape.
// If there is one, it sets *t and returns 1. Otherwise it leaves *t alone and returns 0. Nothing
// need have unit length. A NaN or infinity in the ray or the shape, or a zero d, n or u, is a miss.
// The interval is decided before t is rounded, so *t may equal t_min or t_max.
//
// Exact: for every finite input, the right hit or miss, the right root, and an error under 1 ulp.
// A t too large for a float comes back as -+FLT_MAX, and one too small as 0 or the least subnormal.
// A ray that lies in the plane misses it.
//
//   rayulp_sphere_exact_f32(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
//   rayulp_plane_exact_f32(o, d, p, n, t_min, t_max, &t): (P - p).n = 0
//   rayulp_plane_eq_exact_f32(o, d, n, w, t_min, t_max, &t): P.n + w = 0
//
// Compensated: about twice the working precision, from working-precision operations alone. Nearly
// every t is correctly rounded, but no largest error is promised.
//
//   rayulp_sphere_compensated_f32(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
//   rayulp_sphere_compensated_f64(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
//   rayulp_cylinder_compensated_f32(o, d, c, u, r, t_min, t_max, &t): endless, about c + s u
//   rayulp_cylinder_compensated_f64(o, d, c, u, r, t_min, t_max, &t): endless, about c + s u
//
// Vectors are arrays of three. Every other name here is private. docs/routines.md in the rayulp
// project has the ranges, the limits and the proofs.

// clang-format off
#ifndef RAYULP_H
#define RAYULP_H

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// -------------------------------------------------------------------------------------------------
// What the routines need of the compiler.

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST) ||                                         \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "rayulp.h needs IEEE arithmetic, which -ffast-math and its parts break: add -fno-fast-math"
#endif
// No macro tells of clang's -fassociative-math, but this pragma is an error under it.
#if defined(__clang__) && ((defined(__x86_64__) && __clang_major__ >= 11) ||                       \
                           (defined(__aarch64__) && __clang_major__ >= 16))
#pragma float_control(except, on, push) // IEEE arithmetic, which -ffast-math and its parts break
#pragma float_control(pop)
#endif
#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "rayulp.h needs each operation rounded to its own type: on x86, add -msse2 -mfpmath=sse"
#endif

// 1 to call fma(), or 0 to split each factor in two, since a library may only emulate fma().
#ifndef RAYULP_USE_FMA
#if defined(FP_FAST_FMAF) || defined(__FMA__) || defined(__ARM_FEATURE_FMA)
#define RAYULP_USE_FMA 1
#else
#define RAYULP_USE_FMA 0
#endif
#endif

#if defined(__GNUC__) && !defined(__clang__)
#define RAYULP_IS_GCC
#endif

// No macro tells of GCC's pragma for x87 arithmetic. This overrules it.
#if defined(RAYULP_IS_GCC) && defined(__x86_64__)
#define RAYULP_FUNCTION static __attribute__((target("fpmath=sse")))
#else
#define RAYULP_FUNCTION static
#endif

// Inlined code takes its caller's flags, which the check below cannot see in an unoptimised build.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define RAYULP_INLINE RAYULP_FUNCTION inline __attribute__((always_inline, unused))
#define RAYULP_RARE RAYULP_FUNCTION __attribute__((noinline, unused))
#else
#define RAYULP_INLINE RAYULP_FUNCTION inline
#define RAYULP_RARE RAYULP_FUNCTION inline
#endif

// GCC's pragmas and attributes can turn fast maths on for one function, and no macro tells of that.
// So each routine asks, once inlined, whether the compiler folds what only fast maths may fold.
#ifdef RAYULP_IS_GCC
static double rayulp_unknown __attribute__((used)); // so its value cannot be assumed
__attribute__((
    error("rayulp.h needs IEEE arithmetic, which -ffast-math and its parts break: call it "
          "from a function that no pragma or attribute gives fast maths"))) void
rayulp_refuse_fast_math(void);
#endif

RAYULP_INLINE void rayulp_require_ieee(void) {
#ifdef RAYULP_IS_GCC
    if (__builtin_constant_p((rayulp_unknown + 1) - rayulp_unknown) ||
        __builtin_constant_p(rayulp_unknown != rayulp_unknown)) {
        rayulp_refuse_fast_math();
    }
#endif
}

#define RAYULP_BOTH(x, y) ((x) & (y)) // no branch, so that a loop over rays can be vectorised
#define RAYULP_EITHER(x, y) ((x) | (y))

// -------------------------------------------------------------------------------------------------
// What GLSL has built in, and how C passes vectors and hits.

typedef struct {
    float x, y, z;
} rayulp_vec_f32;

RAYULP_INLINE uint32_t rayulp_to_word_f32(float x) {
    uint32_t word;
    memcpy(&word, &x, sizeof word);
    return word;
}

RAYULP_INLINE float rayulp_from_word_f32(uint32_t word) {
    float x;
    memcpy(&x, &word, sizeof x);
    return x;
}

RAYULP_INLINE rayulp_vec_f32 rayulp_load_f32(const float v[3]) {
    rayulp_vec_f32 vec = {v[0], v[1], v[2]};
    return vec;
}

// Every routine ends here.
RAYULP_INLINE int rayulp_report_f32(int is_hit, float found, float *t) {
    rayulp_require_ieee();
    if (is_hit) {
        *t = found;
    }
    return is_hit;
}

// -------------------------------------------------------------------------------------------------
// What GLSL has built in, and how C passes vectors and hits.

typedef struct {
    double x, y, z;
} rayulp_vec_f64;

RAYULP_INLINE uint64_t rayulp_to_word_f64(double x) {
    uint64_t word;
    memcpy(&word, &x, sizeof word);
    return word;
}

RAYULP_INLINE double rayulp_from_word_f64(uint64_t word) {
    double x;
    memcpy(&x, &word, sizeof x);
    return x;
}

RAYULP_INLINE rayulp_vec_f64 rayulp_load_f64(const double v[3]) {
    rayulp_vec_f64 vec = {v[0], v[1], v[2]};
    return vec;
}

// Every routine ends here.
RAYULP_INLINE int rayulp_report_f64(int is_hit, double found, double *t) {
    rayulp_require_ieee();
    if (is_hit) {
        *t = found;
    }
    return is_hit;
}

// -------------------------------------------------------------------------------------------------
// Arithmetic in twice the working precision.

// The number hi + lo.
typedef struct {
    float hi, lo;
} rayulp_pair_f32;

typedef struct {
    rayulp_pair_f32 x, y, z;
} rayulp_pairs_f32;

RAYULP_INLINE rayulp_pair_f32 rayulp_pair_of_f32(float hi, float lo) {
    rayulp_pair_f32 pair;
    pair.hi = hi;
    pair.lo = lo;
    return pair;
}

RAYULP_INLINE rayulp_pairs_f32 rayulp_pairs_of_f32(rayulp_pair_f32 x, rayulp_pair_f32 y, rayulp_pair_f32 z) {
    rayulp_pairs_f32 pairs;
    pairs.x = x;
    pairs.y = y;
    pairs.z = z;
    return pairs;
}

RAYULP_INLINE rayulp_pair_f32 rayulp_either_f32(int condition, rayulp_pair_f32 x, rayulp_pair_f32 y) {
    return rayulp_pair_of_f32(condition ? x.hi : y.hi, condition ? x.lo : y.lo);
}

// x + y exactly.
RAYULP_INLINE rayulp_pair_f32 rayulp_two_sum_f32(float x, float y) {
    float hi = x + y;
    float y_part = hi - x;
    float lo = (x - (hi - y_part)) + (y - y_part);
    return rayulp_pair_of_f32(hi, lo);
}

// x + y exactly, if x is the larger in size, or zero.
RAYULP_INLINE rayulp_pair_f32 rayulp_quick_sum_f32(float x, float y) {
    float hi = x + y;
    float lo = y - (hi - x);
    return rayulp_pair_of_f32(hi, lo);
}

// x y exactly. Neither form has a bare product that rounds, so contraction cannot change it.
#if RAYULP_USE_FMA
RAYULP_INLINE rayulp_pair_f32 rayulp_two_product_f32(float x, float y) {
    float hi = fmaf(x, y, 0.0F);
    float lo = fmaf(x, y, -hi);
    return rayulp_pair_of_f32(hi, lo);
}
#else
// Two parts with at most half the digits each.
RAYULP_INLINE rayulp_pair_f32 rayulp_split_f32(float x) {
    const int dropped = (FLT_MANT_DIG + 1) / 2;
    uint32_t rounded = rayulp_to_word_f32(x) + (UINT32_C(1) << (dropped - 1));
    float hi = rayulp_from_word_f32((rounded >> dropped) << dropped);
    float lo = x - hi;
    return rayulp_pair_of_f32(hi, lo);
}

RAYULP_INLINE rayulp_pair_f32 rayulp_two_product_f32(float x, float y) {
    rayulp_pair_f32 u = rayulp_split_f32(x);
    rayulp_pair_f32 v = rayulp_split_f32(y);
    float middle = u.hi * v.lo + u.lo * v.hi;
    rayulp_pair_f32 sum = rayulp_quick_sum_f32(u.hi * v.hi, middle);
    float lo = sum.lo + u.lo * v.lo;
    return rayulp_pair_of_f32(sum.hi, lo);
}
#endif

// Sums leave lo as it falls. After one that may cancel, this makes it small beside hi again.
RAYULP_INLINE rayulp_pair_f32 rayulp_tidy_f32(rayulp_pair_f32 x) {
    return rayulp_two_sum_f32(x.hi, x.lo);
}

RAYULP_INLINE rayulp_pair_f32 rayulp_negate_f32(rayulp_pair_f32 x) {
    return rayulp_pair_of_f32(-x.hi, -x.lo);
}

RAYULP_INLINE rayulp_pair_f32 rayulp_plus_f32(rayulp_pair_f32 x, rayulp_pair_f32 y) {
    rayulp_pair_f32 sum = rayulp_two_sum_f32(x.hi, y.hi);
    return rayulp_pair_of_f32(sum.hi, sum.lo + (x.lo + y.lo));
}

RAYULP_INLINE rayulp_pair_f32 rayulp_minus_f32(rayulp_pair_f32 x, rayulp_pair_f32 y) {
    return rayulp_tidy_f32(rayulp_plus_f32(x, rayulp_negate_f32(y)));
}

RAYULP_INLINE rayulp_pair_f32 rayulp_times_f32(rayulp_pair_f32 x, rayulp_pair_f32 y) {
    rayulp_pair_f32 product = rayulp_two_product_f32(x.hi, y.hi);
    return rayulp_pair_of_f32(product.hi, product.lo + (x.hi * y.lo + x.lo * y.hi));
}

RAYULP_INLINE rayulp_pair_f32 rayulp_times_real_f32(rayulp_pair_f32 x, float y) {
    rayulp_pair_f32 product = rayulp_two_product_f32(x.hi, y);
    return rayulp_pair_of_f32(product.hi, product.lo + x.lo * y);
}

// x - y, for two numbers that agree in their leading bits.
RAYULP_INLINE float rayulp_residue_f32(rayulp_pair_f32 x, rayulp_pair_f32 y) {
    float residue = (x.hi - y.hi) + (x.lo - y.lo);
    return residue;
}

// These two correct a first guess by one Newton step, so a GPU's rough / and sqrt will do.
RAYULP_INLINE rayulp_pair_f32 rayulp_over_f32(rayulp_pair_f32 x, rayulp_pair_f32 y) {
    float guess = x.hi / y.hi;
    return rayulp_quick_sum_f32(guess, rayulp_residue_f32(x, rayulp_times_real_f32(y, guess)) / y.hi);
}

RAYULP_INLINE rayulp_pair_f32 rayulp_root_of_size_f32(rayulp_pair_f32 x) {
    float guess = sqrtf(fabsf(x.hi));
    float step = rayulp_residue_f32(x, rayulp_two_product_f32(guess, guess)) / (guess + guess);
    return rayulp_pair_of_f32(guess, x.hi > 0.0F ? step : 0.0F);
}

// o - c exactly.
RAYULP_INLINE rayulp_pairs_f32 rayulp_offset_f32(rayulp_vec_f32 o, rayulp_vec_f32 c) {
    return rayulp_pairs_of_f32(rayulp_two_sum_f32(o.x, -c.x), rayulp_two_sum_f32(o.y, -c.y),
                           rayulp_two_sum_f32(o.z, -c.z));
}

RAYULP_INLINE rayulp_pair_f32 rayulp_dot_f32(rayulp_pairs_f32 u, rayulp_pairs_f32 v) {
    return rayulp_plus_f32(rayulp_plus_f32(rayulp_times_f32(u.x, v.x), rayulp_times_f32(u.y, v.y)),
                       rayulp_times_f32(u.z, v.z));
}

RAYULP_INLINE rayulp_pair_f32 rayulp_dot_vec_f32(rayulp_pairs_f32 u, rayulp_vec_f32 v) {
    return rayulp_plus_f32(rayulp_plus_f32(rayulp_times_real_f32(u.x, v.x), rayulp_times_real_f32(u.y, v.y)),
                       rayulp_times_real_f32(u.z, v.z));
}

RAYULP_INLINE rayulp_pair_f32 rayulp_vec_squared_f32(rayulp_vec_f32 v) {
    return rayulp_plus_f32(rayulp_plus_f32(rayulp_two_product_f32(v.x, v.x), rayulp_two_product_f32(v.y, v.y)),
                       rayulp_two_product_f32(v.z, v.z));
}

// w x - y z, to twice the precision however far it cancels.
RAYULP_INLINE rayulp_pair_f32 rayulp_determinant_f32(float w, float x, float y,
                                             float z) {
    rayulp_pair_f32 left = rayulp_two_product_f32(w, x);
    rayulp_pair_f32 right = rayulp_two_product_f32(y, z);
    return rayulp_minus_f32(rayulp_two_sum_f32(left.hi, -right.hi), rayulp_two_sum_f32(right.lo, -left.lo));
}

RAYULP_INLINE rayulp_pairs_f32 rayulp_vec_cross_f32(rayulp_vec_f32 u, rayulp_vec_f32 v) {
    return rayulp_pairs_of_f32(rayulp_determinant_f32(u.y, v.z, u.z, v.y),
                           rayulp_determinant_f32(u.z, v.x, u.x, v.z),
                           rayulp_determinant_f32(u.x, v.y, u.y, v.x));
}

// -------------------------------------------------------------------------------------------------
// Arithmetic in twice the working precision.

// The number hi + lo.
typedef struct {
    double hi, lo;
} rayulp_pair_f64;

typedef struct {
    rayulp_pair_f64 x, y, z;
} rayulp_pairs_f64;

RAYULP_INLINE rayulp_pair_f64 rayulp_pair_of_f64(double hi, double lo) {
    rayulp_pair_f64 pair;
    pair.hi = hi;
    pair.lo = lo;
    return pair;
}

RAYULP_INLINE rayulp_pairs_f64 rayulp_pairs_of_f64(rayulp_pair_f64 x, rayulp_pair_f64 y, rayulp_pair_f64 z) {
    rayulp_pairs_f64 pairs;
    pairs.x = x;
    pairs.y = y;
    pairs.z = z;
    return pairs;
}

RAYULP_INLINE rayulp_pair_f64 rayulp_either_f64(int condition, rayulp_pair_f64 x, rayulp_pair_f64 y) {
    return rayulp_pair_of_f64(condition ? x.hi : y.hi, condition ? x.lo : y.lo);
}

// x + y exactly.
RAYULP_INLINE rayulp_pair_f64 rayulp_two_sum_f64(double x, double y) {
    double hi = x + y;
    double y_part = hi - x;
    double lo = (x - (hi - y_part)) + (y - y_part);
    return rayulp_pair_of_f64(hi, lo);
}

// x + y exactly, if x is the larger in size, or zero.
RAYULP_INLINE rayulp_pair_f64 rayulp_quick_sum_f64(double x, double y) {
    double hi = x + y;
    double lo = y - (hi - x);
    return rayulp_pair_of_f64(hi, lo);
}

// x y exactly. Neither form has a bare product that rounds, so contraction cannot change it.
#if RAYULP_USE_FMA
RAYULP_INLINE rayulp_pair_f64 rayulp_two_product_f64(double x, double y) {
    double hi = fma(x, y, 0.0);
    double lo = fma(x, y, -hi);
    return rayulp_pair_of_f64(hi, lo);
}
#else
// Two parts with at most half the digits each.
RAYULP_INLINE rayulp_pair_f64 rayulp_split_f64(double x) {
    const int dropped = (DBL_MANT_DIG + 1) / 2;
    uint64_t rounded = rayulp_to_word_f64(x) + (UINT64_C(1) << (dropped - 1));
    double hi = rayulp_from_word_f64((rounded >> dropped) << dropped);
    double lo = x - hi;
    return rayulp_pair_of_f64(hi, lo);
}

RAYULP_INLINE rayulp_pair_f64 rayulp_two_product_f64(double x, double y) {
    rayulp_pair_f64 u = rayulp_split_f64(x);
    rayulp_pair_f64 v = rayulp_split_f64(y);
    double middle = u.hi * v.lo + u.lo * v.hi;
    rayulp_pair_f64 sum = rayulp_quick_sum_f64(u.hi * v.hi, middle);
    double lo = sum.lo + u.lo * v.lo;
    return rayulp_pair_of_f64(sum.hi, lo);
}
#endif

// Sums leave lo as it falls. After one that may cancel, this makes it small beside hi again.
RAYULP_INLINE rayulp_pair_f64 rayulp_tidy_f64(rayulp_pair_f64 x) {
    return rayulp_two_sum_f64(x.hi, x.lo);
}

RAYULP_INLINE rayulp_pair_f64 rayulp_negate_f64(rayulp_pair_f64 x) {
    return rayulp_pair_of_f64(-x.hi, -x.lo);
}

RAYULP_INLINE rayulp_pair_f64 rayulp_plus_f64(rayulp_pair_f64 x, rayulp_pair_f64 y) {
    rayulp_pair_f64 sum = rayulp_two_sum_f64(x.hi, y.hi);
    return rayulp_pair_of_f64(sum.hi, sum.lo + (x.lo + y.lo));
}

RAYULP_INLINE rayulp_pair_f64 rayulp_minus_f64(rayulp_pair_f64 x, rayulp_pair_f64 y) {
    return rayulp_tidy_f64(rayulp_plus_f64(x, rayulp_negate_f64(y)));
}

RAYULP_INLINE rayulp_pair_f64 rayulp_times_f64(rayulp_pair_f64 x, rayulp_pair_f64 y) {
    rayulp_pair_f64 product = rayulp_two_product_f64(x.hi, y.hi);
    return rayulp_pair_of_f64(product.hi, product.lo + (x.hi * y.lo + x.lo * y.hi));
}

RAYULP_INLINE rayulp_pair_f64 rayulp_times_real_f64(rayulp_pair_f64 x, double y) {
    rayulp_pair_f64 product = rayulp_two_product_f64(x.hi, y);
    return rayulp_pair_of_f64(product.hi, product.lo + x.lo * y);
}

// x - y, for two numbers that agree in their leading bits.
RAYULP_INLINE double rayulp_residue_f64(rayulp_pair_f64 x, rayulp_pair_f64 y) {
    double residue = (x.hi - y.hi) + (x.lo - y.lo);
    return residue;
}

// These two correct a first guess by one Newton step, so a GPU's rough / and sqrt will do.
RAYULP_INLINE rayulp_pair_f64 rayulp_over_f64(rayulp_pair_f64 x, rayulp_pair_f64 y) {
    double guess = x.hi / y.hi;
    return rayulp_quick_sum_f64(guess, rayulp_residue_f64(x, rayulp_times_real_f64(y, guess)) / y.hi);
}

RAYULP_INLINE rayulp_pair_f64 rayulp_root_of_size_f64(rayulp_pair_f64 x) {
    double guess = sqrt(fabs(x.hi));
    double step = rayulp_residue_f64(x, rayulp_two_product_f64(guess, guess)) / (guess + guess);
    return rayulp_pair_of_f64(guess, x.hi > 0.0 ? step : 0.0);
}

// o - c exactly.
RAYULP_INLINE rayulp_pairs_f64 rayulp_offset_f64(rayulp_vec_f64 o, rayulp_vec_f64 c) {
    return rayulp_pairs_of_f64(rayulp_two_sum_f64(o.x, -c.x), rayulp_two_sum_f64(o.y, -c.y),
                           rayulp_two_sum_f64(o.z, -c.z));
}

RAYULP_INLINE rayulp_pair_f64 rayulp_dot_f64(rayulp_pairs_f64 u, rayulp_pairs_f64 v) {
    return rayulp_plus_f64(rayulp_plus_f64(rayulp_times_f64(u.x, v.x), rayulp_times_f64(u.y, v.y)),
                       rayulp_times_f64(u.z, v.z));
}

RAYULP_INLINE rayulp_pair_f64 rayulp_dot_vec_f64(rayulp_pairs_f64 u, rayulp_vec_f64 v) {
    return rayulp_plus_f64(rayulp_plus_f64(rayulp_times_real_f64(u.x, v.x), rayulp_times_real_f64(u.y, v.y)),
                       rayulp_times_real_f64(u.z, v.z));
}

RAYULP_INLINE rayulp_pair_f64 rayulp_vec_squared_f64(rayulp_vec_f64 v) {
    return rayulp_plus_f64(rayulp_plus_f64(rayulp_two_product_f64(v.x, v.x), rayulp_two_product_f64(v.y, v.y)),
                       rayulp_two_product_f64(v.z, v.z));
}

// w x - y z, to twice the precision however far it cancels.
RAYULP_INLINE rayulp_pair_f64 rayulp_determinant_f64(double w, double x, double y,
                                             double z) {
    rayulp_pair_f64 left = rayulp_two_product_f64(w, x);
    rayulp_pair_f64 right = rayulp_two_product_f64(y, z);
    return rayulp_minus_f64(rayulp_two_sum_f64(left.hi, -right.hi), rayulp_two_sum_f64(right.lo, -left.lo));
}

RAYULP_INLINE rayulp_pairs_f64 rayulp_vec_cross_f64(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    return rayulp_pairs_of_f64(rayulp_determinant_f64(u.y, v.z, u.z, v.y),
                           rayulp_determinant_f64(u.z, v.x, u.x, v.z),
                           rayulp_determinant_f64(u.x, v.y, u.y, v.x));
}

// -------------------------------------------------------------------------------------------------
// Exact: what the filters share. A filter works in binary64, and answers when its error bound
// allows.

// C++11 has no hexadecimal floating constants.
#define RAYULP_TWO_TO(n) ((double)(INT64_C(1) << (n)))

typedef struct {
    int is_sure, is_hit;
    float t;
} rayulp_answer;

RAYULP_INLINE rayulp_vec_f64 rayulp_widen(const float v[3]) {
    rayulp_vec_f64 wide = {(double)v[0], (double)v[1], (double)v[2]};
    return wide;
}

RAYULP_INLINE rayulp_vec_f64 rayulp_wide_minus(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    rayulp_vec_f64 difference = {u.x - v.x, u.y - v.y, u.z - v.z};
    return difference;
}

RAYULP_INLINE double rayulp_wide_dot(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    return u.x * v.x + u.y * v.y + u.z * v.z;
}

RAYULP_INLINE double rayulp_wide_abs_dot(rayulp_vec_f64 u, rayulp_vec_f64 v) {
    return fabs(u.x * v.x) + fabs(u.y * v.y) + fabs(u.z * v.z);
}

// If t is accurate, no float lies between it and the root. So the two are on the same side of each
// bound, unless t is that bound.
RAYULP_INLINE rayulp_answer rayulp_place(int is_accurate, float t, float t_min, float t_max) {
    rayulp_answer answer = {is_accurate & (t != t_min) & (t != t_max),
                            is_accurate & (t > t_min) & (t < t_max), t};
    return answer;
}

// -------------------------------------------------------------------------------------------------
// Exact: expansions, for the rays that a filter is unsure of.

// A number held exactly, as a sum of nonzero doubles of rising size with gaps between their bits.
// Each term that is added makes at most one more part, and no sum here has over 132 terms.
typedef struct {
    int count;
    double part[132];
} rayulp_expansion;

RAYULP_FUNCTION inline void rayulp_grow(rayulp_expansion *sum, double term) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the parts below count are set
        rayulp_pair_f64 step = rayulp_two_sum_f64(term, sum->part[i]);
        sum->part[kept] = step.lo;
        kept += step.lo != 0;
        term = step.hi;
    }
    sum->part[kept] = term;
    sum->count = kept + (term != 0);
}

// Adds factor times x.
RAYULP_FUNCTION inline void rayulp_grow_by(rayulp_expansion *sum, double factor,
                                           const rayulp_expansion *x) {
    for (int i = 0; i < x->count; i++) {
        rayulp_pair_f64 product = rayulp_two_product_f64(factor, x->part[i]);
        rayulp_grow(sum, product.lo);
        rayulp_grow(sum, product.hi);
    }
}

// Adds factor times u.v, for a factor that is a power of two: the products are then exact.
RAYULP_FUNCTION inline void rayulp_grow_by_dot(rayulp_expansion *sum, double factor,
                                               const float u[3], const float v[3]) {
    for (int i = 0; i < 3; i++) {
        rayulp_grow(sum, factor * (double)u[i] * (double)v[i]);
    }
}

// With the right sign, and a relative error under 2^-50.
RAYULP_FUNCTION inline double rayulp_value(const rayulp_expansion *x) {
    double value = 0;
    for (int i = 0; i < x->count; i++) {
        value += x->part[i];
    }
    return value;
}

// x t^2 + factor y t + z, as rayulp_value gives it. x may be null, for zero.
RAYULP_FUNCTION inline double rayulp_value_at(double t, const rayulp_expansion *x, double factor,
                                              const rayulp_expansion *y,
                                              const rayulp_expansion *z) {
    rayulp_expansion sum;
    sum.count = 0;
    if (x) {
        rayulp_grow_by(&sum, t * t, x);
    }
    rayulp_grow_by(&sum, factor * t, y);
    rayulp_grow_by(&sum, 1, z);
    return rayulp_value(&sum);
}

RAYULP_FUNCTION inline int rayulp_sign(double x) {
    return (x > 0) - (x < 0);
}

// No sum of six floats overflows a double.
RAYULP_FUNCTION inline int rayulp_are_finite(const float u[3], const float v[3]) {
    rayulp_vec_f64 sum = rayulp_wide_minus(rayulp_widen(u), rayulp_widen(v));
    return fabs(sum.x + sum.y + sum.z) <= DBL_MAX;
}

// Whether a root that is known to 2^-47 may lie on either side of the bound.
RAYULP_FUNCTION inline int rayulp_is_close(double root, float bound) {
    return fabs(root - (double)bound) < fabs(root) / RAYULP_TWO_TO(40);
}

RAYULP_FUNCTION inline rayulp_answer rayulp_settle(int is_hit, double root) {
    const double most = (double)FLT_MAX;
    rayulp_answer answer = {1, is_hit, (float)(root > most ? most : root < -most ? -most : root)};
    return answer;
}

// -------------------------------------------------------------------------------------------------
// The exact sphere.

// |o - c|^2 - r^2 to twice the precision, for an origin that is next to the surface.
RAYULP_INLINE double rayulp_careful_sphere_k(rayulp_vec_f64 o, rayulp_vec_f64 c, double rr) {
    rayulp_pairs_f64 f = rayulp_offset_f64(o, c);
    return rayulp_minus_f64(rayulp_dot_f64(f, f), rayulp_pair_of_f64(rr, 0)).hi;
}

// Along the ray, the sphere is a t^2 + 2 h t + k = 0. Conditions are joined with & and |, so that a
// loop over rays can be vectorised. A NaN fails them all.
RAYULP_INLINE rayulp_answer rayulp_sphere_filter(int is_careful, const float o[3], const float d[3],
                                                 const float c[3], float r, float t_min,
                                                 float t_max) {
    rayulp_vec_f64 f = rayulp_wide_minus(rayulp_widen(o), rayulp_widen(c));
    double ff = rayulp_wide_dot(f, f);
    double rr = (double)r * (double)r;
    double a = rayulp_wide_dot(rayulp_widen(d), rayulp_widen(d));
    double h = rayulp_wide_dot(f, rayulp_widen(d));
    double k = is_careful ? rayulp_careful_sphere_k(rayulp_widen(o), rayulp_widen(c), rr) : ff - rr;
    double least_k = ff / RAYULP_TWO_TO(is_careful ? 62 : 25);
    double discriminant = h * h - a * k;
    double size = a * (ff + rr);
    double s = sqrt(fabs(discriminant));
    double q = -h - copysign(s, h);
    float by_a = (float)(q / a);
    float by_q = (float)(k / q);
    float lower = by_a < by_q ? by_a : by_q;
    float upper = by_a > by_q ? by_a : by_q;
    int is_accurate =
        (discriminant > 0) & (fabs(s * q) > size / RAYULP_TWO_TO(22)) & (fabs(k) > least_k);
    rayulp_answer answer = rayulp_place(is_accurate, lower >= t_min ? lower : upper, t_min, t_max);
    answer.is_sure |= discriminant < -size / RAYULP_TWO_TO(48);
    return answer;
}

typedef struct {
    rayulp_expansion a, h, k;
} rayulp_quadratic;

// The sign of root - bound. `which` is -1 for the lower root and 1 for the upper.
RAYULP_FUNCTION inline int rayulp_sphere_side(const rayulp_quadratic *f, int which, double root,
                                              float bound) {
    if (!rayulp_is_close(root, bound)) {
        return rayulp_sign(root - (double)bound);
    }
    double height = rayulp_value_at((double)bound, &f->a, 2, &f->h, &f->k);
    int slope = rayulp_sign(rayulp_value_at((double)bound, NULL, 1, &f->a, &f->h));
    if (height > 0) {
        return -slope; // the bound is beyond both roots
    }
    return height < 0 || slope == -which ? which : 0;
}

RAYULP_FUNCTION inline double rayulp_discriminant(const rayulp_quadratic *f) {
    rayulp_expansion sum;
    sum.count = 0;
    for (int i = 0; i < f->h.count; i++) {
        rayulp_grow_by(&sum, f->h.part[i], &f->h);
    }
    for (int i = 0; i < f->a.count; i++) {
        rayulp_grow_by(&sum, -f->a.part[i], &f->k);
    }
    return rayulp_value(&sum);
}

RAYULP_RARE rayulp_answer rayulp_sphere_fallback(const float o[3], const float d[3],
                                                 const float c[3], float r, float t_min,
                                                 float t_max) {
    const float radius[3] = {r, 0, 0};
    if (!rayulp_are_finite(o, d) || !rayulp_are_finite(c, radius)) {
        return rayulp_settle(0, 0);
    }
    rayulp_quadratic f;
    f.a.count = f.h.count = f.k.count = 0;
    rayulp_grow_by_dot(&f.a, 1, d, d);
    rayulp_grow_by_dot(&f.h, 1, o, d);
    rayulp_grow_by_dot(&f.h, -1, c, d);
    rayulp_grow_by_dot(&f.k, 1, o, o);
    rayulp_grow_by_dot(&f.k, -2, o, c);
    rayulp_grow_by_dot(&f.k, 1, c, c);
    rayulp_grow(&f.k, -(double)r * (double)r);
    double discriminant = rayulp_discriminant(&f);
    if (f.a.count == 0 || discriminant < 0) {
        return rayulp_settle(0, 0);
    }
    double h = rayulp_value(&f.h);
    double q = h >= 0 ? -h - sqrt(discriminant) : -h + sqrt(discriminant);
    double by_a = q / rayulp_value(&f.a);
    double by_q = q == 0 ? 0 : rayulp_value(&f.k) / q;
    int which = rayulp_sphere_side(&f, -1, h >= 0 ? by_a : by_q, t_min) > 0 ? -1 : 1;
    double root = (h >= 0) == (which < 0) ? by_a : by_q;
    return rayulp_settle((which < 0 || rayulp_sphere_side(&f, which, root, t_min) > 0) &&
                             rayulp_sphere_side(&f, which, root, t_max) < 0,
                         root);
}

RAYULP_RARE rayulp_answer rayulp_sphere_second_try(const float o[3], const float d[3],
                                                   const float c[3], float r, float t_min,
                                                   float t_max) {
    rayulp_answer answer = rayulp_sphere_filter(1, o, d, c, r, t_min, t_max);
    return answer.is_sure ? answer : rayulp_sphere_fallback(o, d, c, r, t_min, t_max);
}

/// rayulp_sphere_exact_f32(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
RAYULP_INLINE int rayulp_sphere_exact_f32(const float o[3], const float d[3], const float c[3],
                                          float r, float t_min, float t_max, float *t) {
    rayulp_answer answer = rayulp_sphere_filter(0, o, d, c, r, t_min, t_max);
    if (!answer.is_sure) {
        answer = rayulp_sphere_second_try(o, d, c, r, t_min, t_max);
    }
    return rayulp_report_f32(answer.is_hit, answer.t, t);
}

// -------------------------------------------------------------------------------------------------
// The exact planes.

RAYULP_INLINE double rayulp_careful_plane_k(rayulp_vec_f64 o, rayulp_vec_f64 p, rayulp_vec_f64 n,
                                            double w) {
    rayulp_pair_f64 height = rayulp_dot_vec_f64(rayulp_offset_f64(o, p), n);
    return rayulp_minus_f64(height, rayulp_pair_of_f64(-w, 0)).hi;
}

// Along the ray, (P - p).n + w = 0 is slope t + k = 0. One of p and w is zero.
RAYULP_INLINE rayulp_answer rayulp_plane_filter(int is_careful, const float o[3], const float d[3],
                                                const float p[3], const float n[3], float w,
                                                float t_min, float t_max) {
    rayulp_vec_f64 normal = rayulp_widen(n);
    rayulp_vec_f64 f = rayulp_wide_minus(rayulp_widen(o), rayulp_widen(p));
    double k = is_careful
                   ? rayulp_careful_plane_k(rayulp_widen(o), rayulp_widen(p), normal, (double)w)
                   : rayulp_wide_dot(f, normal) + (double)w;
    double slope = rayulp_wide_dot(rayulp_widen(d), normal);
    double least_k =
        (rayulp_wide_abs_dot(f, normal) + fabs((double)w)) / RAYULP_TWO_TO(is_careful ? 62 : 25);
    double least_slope = rayulp_wide_abs_dot(rayulp_widen(d), normal) / RAYULP_TWO_TO(25);
    int is_accurate = (fabs(k) > least_k) & (fabs(slope) > least_slope);
    return rayulp_place(is_accurate, (float)(-k / slope), t_min, t_max);
}

// The sign of root - bound, for the root of slope t + k.
RAYULP_FUNCTION inline int rayulp_plane_side(const rayulp_expansion *slope,
                                             const rayulp_expansion *k, double root, float bound) {
    if (!rayulp_is_close(root, bound)) {
        return rayulp_sign(root - (double)bound);
    }
    return -rayulp_sign(rayulp_value_at((double)bound, NULL, 1, slope, k)) *
           rayulp_sign(rayulp_value(slope));
}

RAYULP_RARE rayulp_answer rayulp_plane_fallback(const float o[3], const float d[3],
                                                const float p[3], const float n[3], float w,
                                                float t_min, float t_max) {
    if (!rayulp_are_finite(o, d) || !rayulp_are_finite(p, n) || !(fabsf(w) <= FLT_MAX)) {
        return rayulp_settle(0, 0);
    }
    rayulp_expansion slope, k;
    slope.count = k.count = 0;
    rayulp_grow_by_dot(&slope, 1, d, n);
    if (slope.count == 0) {
        return rayulp_settle(0, 0);
    }
    rayulp_grow(&k, (double)w);
    rayulp_grow_by_dot(&k, 1, o, n);
    rayulp_grow_by_dot(&k, -1, p, n);
    double root = -rayulp_value(&k) / rayulp_value(&slope);
    return rayulp_settle(rayulp_plane_side(&slope, &k, root, t_min) > 0 &&
                             rayulp_plane_side(&slope, &k, root, t_max) < 0,
                         root);
}

RAYULP_RARE rayulp_answer rayulp_plane_second_try(const float o[3], const float d[3],
                                                  const float p[3], const float n[3], float w,
                                                  float t_min, float t_max) {
    rayulp_answer answer = rayulp_plane_filter(1, o, d, p, n, w, t_min, t_max);
    return answer.is_sure ? answer : rayulp_plane_fallback(o, d, p, n, w, t_min, t_max);
}

RAYULP_INLINE int rayulp_any_plane(const float o[3], const float d[3], const float p[3],
                                   const float n[3], float w, float t_min, float t_max, float *t) {
    rayulp_answer answer = rayulp_plane_filter(0, o, d, p, n, w, t_min, t_max);
    if (!answer.is_sure) {
        answer = rayulp_plane_second_try(o, d, p, n, w, t_min, t_max);
    }
    return rayulp_report_f32(answer.is_hit, answer.t, t);
}

/// rayulp_plane_exact_f32(o, d, p, n, t_min, t_max, &t): (P - p).n = 0
RAYULP_INLINE int rayulp_plane_exact_f32(const float o[3], const float d[3], const float p[3],
                                         const float n[3], float t_min, float t_max, float *t) {
    return rayulp_any_plane(o, d, p, n, 0, t_min, t_max, t);
}

/// rayulp_plane_eq_exact_f32(o, d, n, w, t_min, t_max, &t): P.n + w = 0
RAYULP_INLINE int rayulp_plane_eq_exact_f32(const float o[3], const float d[3], const float n[3],
                                            float w, float t_min, float t_max, float *t) {
    const float origin[3] = {0, 0, 0};
    return rayulp_any_plane(o, d, origin, n, w, t_min, t_max, t);
}

// -------------------------------------------------------------------------------------------------
// Arithmetic in three times the working precision, for the few sums that cancel too far for pairs.

// The number hi + rest.
typedef struct {
    rayulp_pair_f32 rest; // first, or clang splits it between registers and then cannot vectorise
    float hi;
} rayulp_triple_f32;

typedef struct {
    rayulp_triple_f32 x, y, z;
} rayulp_triples_f32;

// top + rest, where rest is about as small as top.lo.
RAYULP_INLINE rayulp_triple_f32 rayulp_triple_of_f32(rayulp_pair_f32 top, rayulp_pair_f32 rest) {
    rayulp_pair_f32 middle = rayulp_two_sum_f32(top.lo, rest.hi);
    rayulp_triple_f32 triple;
    triple.hi = top.hi;
    triple.rest = rayulp_pair_of_f32(middle.hi, middle.lo + rest.lo);
    return triple;
}

// The first two parts. They are the number to twice the precision if it has been tidied.
RAYULP_INLINE rayulp_pair_f32 rayulp_head_f32(rayulp_triple_f32 x) {
    return rayulp_pair_of_f32(x.hi, x.rest.hi);
}

RAYULP_INLINE rayulp_pairs_f32 rayulp_heads_f32(rayulp_triples_f32 v) {
    return rayulp_pairs_of_f32(rayulp_head_f32(v.x), rayulp_head_f32(v.y), rayulp_head_f32(v.z));
}

// After a sum that may cancel, this makes each part small beside the one before it again.
RAYULP_INLINE rayulp_triple_f32 rayulp_triple_tidy_f32(rayulp_triple_f32 x) {
    rayulp_pair_f32 high = rayulp_tidy_f32(rayulp_head_f32(x));
    rayulp_pair_f32 low = rayulp_two_sum_f32(high.lo, x.rest.lo);
    rayulp_pair_f32 top = rayulp_two_sum_f32(high.hi, low.hi);
    x.hi = top.hi;
    x.rest = rayulp_pair_of_f32(top.lo, low.lo);
    return x;
}

RAYULP_INLINE rayulp_triple_f32 rayulp_triple_plus_f32(rayulp_triple_f32 x, rayulp_triple_f32 y) {
    return rayulp_triple_of_f32(rayulp_two_sum_f32(x.hi, y.hi), rayulp_plus_f32(x.rest, y.rest));
}

RAYULP_INLINE rayulp_triple_f32 rayulp_triple_minus_f32(rayulp_triple_f32 x, rayulp_triple_f32 y) {
    y.hi = -y.hi;
    y.rest = rayulp_negate_f32(y.rest);
    return rayulp_triple_tidy_f32(rayulp_triple_plus_f32(x, y));
}

RAYULP_INLINE rayulp_triple_f32 rayulp_triple_product_f32(rayulp_pair_f32 x, float y) {
    return rayulp_triple_of_f32(rayulp_two_product_f32(x.hi, y), rayulp_two_product_f32(x.lo, y));
}

RAYULP_INLINE rayulp_triple_f32 rayulp_triple_times_f32(rayulp_triple_f32 x, float y) {
    return rayulp_triple_of_f32(rayulp_two_product_f32(x.hi, y), rayulp_times_real_f32(x.rest, y));
}

// (hi + lo)^2 = hi^2 + (2 hi + lo) lo.
RAYULP_INLINE rayulp_triple_f32 rayulp_triple_square_f32(rayulp_pair_f32 x) {
    return rayulp_triple_of_f32(rayulp_two_product_f32(x.hi, x.hi),
                            rayulp_times_real_f32(rayulp_pair_of_f32(x.hi + x.hi, x.lo), x.lo));
}

RAYULP_INLINE rayulp_triple_f32 rayulp_triple_squares_f32(rayulp_pairs_f32 v) {
    return rayulp_triple_plus_f32(
        rayulp_triple_plus_f32(rayulp_triple_square_f32(v.x), rayulp_triple_square_f32(v.y)),
        rayulp_triple_square_f32(v.z));
}

RAYULP_INLINE rayulp_triple_f32 rayulp_triple_dot_f32(rayulp_triples_f32 u, rayulp_vec_f32 v) {
    return rayulp_triple_tidy_f32(rayulp_triple_plus_f32(
        rayulp_triple_plus_f32(rayulp_triple_times_f32(u.x, v.x), rayulp_triple_times_f32(u.y, v.y)),
        rayulp_triple_times_f32(u.z, v.z)));
}

RAYULP_INLINE rayulp_triples_f32 rayulp_triple_cross_f32(rayulp_pairs_f32 u, rayulp_vec_f32 v) {
    rayulp_triples_f32 w;
    w.x = rayulp_triple_minus_f32(rayulp_triple_product_f32(u.y, v.z), rayulp_triple_product_f32(u.z, v.y));
    w.y = rayulp_triple_minus_f32(rayulp_triple_product_f32(u.z, v.x), rayulp_triple_product_f32(u.x, v.z));
    w.z = rayulp_triple_minus_f32(rayulp_triple_product_f32(u.x, v.y), rayulp_triple_product_f32(u.y, v.x));
    return w;
}

// -------------------------------------------------------------------------------------------------
// Arithmetic in three times the working precision, for the few sums that cancel too far for pairs.

// The number hi + rest.
typedef struct {
    rayulp_pair_f64 rest; // first, or clang splits it between registers and then cannot vectorise
    double hi;
} rayulp_triple_f64;

typedef struct {
    rayulp_triple_f64 x, y, z;
} rayulp_triples_f64;

// top + rest, where rest is about as small as top.lo.
RAYULP_INLINE rayulp_triple_f64 rayulp_triple_of_f64(rayulp_pair_f64 top, rayulp_pair_f64 rest) {
    rayulp_pair_f64 middle = rayulp_two_sum_f64(top.lo, rest.hi);
    rayulp_triple_f64 triple;
    triple.hi = top.hi;
    triple.rest = rayulp_pair_of_f64(middle.hi, middle.lo + rest.lo);
    return triple;
}

// The first two parts. They are the number to twice the precision if it has been tidied.
RAYULP_INLINE rayulp_pair_f64 rayulp_head_f64(rayulp_triple_f64 x) {
    return rayulp_pair_of_f64(x.hi, x.rest.hi);
}

RAYULP_INLINE rayulp_pairs_f64 rayulp_heads_f64(rayulp_triples_f64 v) {
    return rayulp_pairs_of_f64(rayulp_head_f64(v.x), rayulp_head_f64(v.y), rayulp_head_f64(v.z));
}

// After a sum that may cancel, this makes each part small beside the one before it again.
RAYULP_INLINE rayulp_triple_f64 rayulp_triple_tidy_f64(rayulp_triple_f64 x) {
    rayulp_pair_f64 high = rayulp_tidy_f64(rayulp_head_f64(x));
    rayulp_pair_f64 low = rayulp_two_sum_f64(high.lo, x.rest.lo);
    rayulp_pair_f64 top = rayulp_two_sum_f64(high.hi, low.hi);
    x.hi = top.hi;
    x.rest = rayulp_pair_of_f64(top.lo, low.lo);
    return x;
}

RAYULP_INLINE rayulp_triple_f64 rayulp_triple_plus_f64(rayulp_triple_f64 x, rayulp_triple_f64 y) {
    return rayulp_triple_of_f64(rayulp_two_sum_f64(x.hi, y.hi), rayulp_plus_f64(x.rest, y.rest));
}

RAYULP_INLINE rayulp_triple_f64 rayulp_triple_minus_f64(rayulp_triple_f64 x, rayulp_triple_f64 y) {
    y.hi = -y.hi;
    y.rest = rayulp_negate_f64(y.rest);
    return rayulp_triple_tidy_f64(rayulp_triple_plus_f64(x, y));
}

RAYULP_INLINE rayulp_triple_f64 rayulp_triple_product_f64(rayulp_pair_f64 x, double y) {
    return rayulp_triple_of_f64(rayulp_two_product_f64(x.hi, y), rayulp_two_product_f64(x.lo, y));
}

RAYULP_INLINE rayulp_triple_f64 rayulp_triple_times_f64(rayulp_triple_f64 x, double y) {
    return rayulp_triple_of_f64(rayulp_two_product_f64(x.hi, y), rayulp_times_real_f64(x.rest, y));
}

// (hi + lo)^2 = hi^2 + (2 hi + lo) lo.
RAYULP_INLINE rayulp_triple_f64 rayulp_triple_square_f64(rayulp_pair_f64 x) {
    return rayulp_triple_of_f64(rayulp_two_product_f64(x.hi, x.hi),
                            rayulp_times_real_f64(rayulp_pair_of_f64(x.hi + x.hi, x.lo), x.lo));
}

RAYULP_INLINE rayulp_triple_f64 rayulp_triple_squares_f64(rayulp_pairs_f64 v) {
    return rayulp_triple_plus_f64(
        rayulp_triple_plus_f64(rayulp_triple_square_f64(v.x), rayulp_triple_square_f64(v.y)),
        rayulp_triple_square_f64(v.z));
}

RAYULP_INLINE rayulp_triple_f64 rayulp_triple_dot_f64(rayulp_triples_f64 u, rayulp_vec_f64 v) {
    return rayulp_triple_tidy_f64(rayulp_triple_plus_f64(
        rayulp_triple_plus_f64(rayulp_triple_times_f64(u.x, v.x), rayulp_triple_times_f64(u.y, v.y)),
        rayulp_triple_times_f64(u.z, v.z)));
}

RAYULP_INLINE rayulp_triples_f64 rayulp_triple_cross_f64(rayulp_pairs_f64 u, rayulp_vec_f64 v) {
    rayulp_triples_f64 w;
    w.x = rayulp_triple_minus_f64(rayulp_triple_product_f64(u.y, v.z), rayulp_triple_product_f64(u.z, v.y));
    w.y = rayulp_triple_minus_f64(rayulp_triple_product_f64(u.z, v.x), rayulp_triple_product_f64(u.x, v.z));
    w.z = rayulp_triple_minus_f64(rayulp_triple_product_f64(u.x, v.y), rayulp_triple_product_f64(u.y, v.x));
    return w;
}

// -------------------------------------------------------------------------------------------------
// Compensated: scaling a scene, and solving its quadratic.

RAYULP_INLINE float rayulp_larger_f32(float x, float y) {
    return x > y ? x : y;
}

// 1 / x, for a power of two.
RAYULP_INLINE float rayulp_inverse_f32(float x) {
    return rayulp_from_word_f32((rayulp_to_word_f32(1.0F) << 1) - rayulp_to_word_f32(x));
}

// The power of two that brings the largest of these to about 1. It keeps products of four numbers,
// and their low parts, clear of overflow and underflow.
RAYULP_INLINE float rayulp_shrinker_f32(float x, float y, float z,
                                          float w) {
    float size = rayulp_larger_f32(rayulp_larger_f32(fabsf(x), fabsf(y)),
                                     rayulp_larger_f32(fabsf(z), fabsf(w)));
    const float most = 1.0F / FLT_MIN;
    size = rayulp_larger_f32(size < most ? size : most, FLT_MIN);
    const int fraction = FLT_MANT_DIG - 1;
    return rayulp_inverse_f32(rayulp_from_word_f32((rayulp_to_word_f32(size) >> fraction) << fraction));
}

RAYULP_INLINE rayulp_vec_f32 rayulp_vec_scale_f32(rayulp_vec_f32 v, float power) {
    v.x *= power;
    v.y *= power;
    v.z *= power;
    return v;
}

// The shape along the ray, a t^2 + 2 h t + k = 0, with D = h^2 - a k. Lengths are multiplied by
// length_scale, d by d_scale, and a cylinder's axis by axis_scale.
typedef struct {
    float length_scale, d_scale, axis_scale;
    rayulp_pairs_f32 f; // o - c
    rayulp_vec_f32 d;
    rayulp_pair_f32 rr, a, h, k, D;
} rayulp_terms_f32;

// (x - y) power, exactly. Scaling comes first, or flush-to-zero would take a tiny scene's low
// parts. It can overflow only where x = y, and is not needed there.
RAYULP_INLINE rayulp_pair_f32 rayulp_scaled_gap_f32(float x, float y, float power) {
    float factor = x == y ? 1.0F : power;
    float scaled_x = x * factor;
    float scaled_y = y * factor;
    return rayulp_two_sum_f32(scaled_x, -scaled_y);
}

RAYULP_INLINE rayulp_terms_f32 rayulp_begin_f32(rayulp_vec_f32 o, rayulp_vec_f32 d, rayulp_vec_f32 c, float r) {
    float scale = rayulp_shrinker_f32(o.x - c.x, o.y - c.y, o.z - c.z, r);
    rayulp_terms_f32 terms;
    terms.length_scale = scale;
    terms.d_scale = rayulp_shrinker_f32(d.x, d.y, d.z, d.z);
    terms.axis_scale = 1.0F;
    terms.f =
        rayulp_pairs_of_f32(rayulp_scaled_gap_f32(o.x, c.x, scale), rayulp_scaled_gap_f32(o.y, c.y, scale),
                        rayulp_scaled_gap_f32(o.z, c.z, scale));
    terms.d = rayulp_vec_scale_f32(d, terms.d_scale);
    terms.rr = rayulp_two_product_f32(r * scale, r * scale);
    terms.a = terms.h = terms.k = terms.D = rayulp_pair_of_f32(0.0F, 0.0F);
    return terms;
}

// D from a form that does not cancel with distance, or as h^2 - a k where that cancels less: next
// to the surface.
RAYULP_INLINE rayulp_pair_f32 rayulp_choose_discriminant_f32(rayulp_terms_f32 terms, rayulp_pair_f32 from_afar) {
    return rayulp_either_f32(
        fabsf(terms.k.hi) * 4.0F < terms.rr.hi,
        rayulp_minus_f32(rayulp_times_f32(terms.h, terms.h), rayulp_times_f32(terms.a, terms.k)), from_afar);
}

typedef struct {
    int is_hit;
    float t;
    float s, q, lower, upper; // the steps that led there
} rayulp_solution_f32;

RAYULP_INLINE int rayulp_is_above_f32(rayulp_pair_f32 x, float bound) {
    return RAYULP_EITHER(x.hi > bound, RAYULP_BOTH(x.hi == bound, x.lo > 0.0F));
}

// A root in the caller's units. Only the sign of lo is used from here on, so it is not scaled, and
// cannot underflow.
RAYULP_INLINE rayulp_pair_f32 rayulp_unscale_f32(rayulp_pair_f32 root, float unit) {
    float hi = root.hi * unit;
    return rayulp_pair_of_f32(hi, hi == 0.0F ? root.hi : root.lo);
}

// The roots are q / a and k / q, where q = -h - sign(h) sqrt(D) does not cancel.
RAYULP_INLINE rayulp_solution_f32 rayulp_solve_f32(rayulp_terms_f32 terms, float t_min,
                                           float t_max) {
    const float zero = 0.0F;
    int is_leaving = terms.h.hi >= zero;
    rayulp_pair_f32 s = rayulp_root_of_size_f32(terms.D);
    rayulp_pair_f32 q =
        rayulp_plus_f32(rayulp_negate_f32(terms.h), rayulp_either_f32(is_leaving, rayulp_negate_f32(s), s));
    rayulp_pair_f32 by_a = rayulp_over_f32(q, terms.a);
    rayulp_pair_f32 by_q = rayulp_either_f32(q.hi == zero, by_a, rayulp_over_f32(terms.k, q));
    float t_unit = terms.d_scale * rayulp_inverse_f32(terms.length_scale);
    rayulp_pair_f32 lower = rayulp_unscale_f32(rayulp_either_f32(is_leaving, by_a, by_q), t_unit);
    rayulp_pair_f32 upper = rayulp_unscale_f32(rayulp_either_f32(is_leaving, by_q, by_a), t_unit);
    int takes_lower = rayulp_is_above_f32(lower, t_min);
    rayulp_pair_f32 t = rayulp_either_f32(takes_lower, lower, upper);
    int has_roots = RAYULP_BOTH(terms.a.hi > zero, terms.D.hi >= zero);
    int is_within = RAYULP_BOTH(RAYULP_EITHER(takes_lower, rayulp_is_above_f32(upper, t_min)),
                                        rayulp_is_above_f32(rayulp_negate_f32(t), -t_max));
    rayulp_solution_f32 hit;
    hit.is_hit = RAYULP_BOTH(RAYULP_BOTH(has_roots, is_within), fabsf(t.hi) <= FLT_MAX);
    hit.t = t.hi;
    hit.s = s.hi;
    hit.q = q.hi;
    hit.lower = lower.hi;
    hit.upper = upper.hi;
    return hit;
}

// -------------------------------------------------------------------------------------------------
// Compensated: scaling a scene, and solving its quadratic.

RAYULP_INLINE double rayulp_larger_f64(double x, double y) {
    return x > y ? x : y;
}

// 1 / x, for a power of two.
RAYULP_INLINE double rayulp_inverse_f64(double x) {
    return rayulp_from_word_f64((rayulp_to_word_f64(1.0) << 1) - rayulp_to_word_f64(x));
}

// The power of two that brings the largest of these to about 1. It keeps products of four numbers,
// and their low parts, clear of overflow and underflow.
RAYULP_INLINE double rayulp_shrinker_f64(double x, double y, double z,
                                          double w) {
    double size = rayulp_larger_f64(rayulp_larger_f64(fabs(x), fabs(y)),
                                     rayulp_larger_f64(fabs(z), fabs(w)));
    const double most = 1.0 / DBL_MIN;
    size = rayulp_larger_f64(size < most ? size : most, DBL_MIN);
    const int fraction = DBL_MANT_DIG - 1;
    return rayulp_inverse_f64(rayulp_from_word_f64((rayulp_to_word_f64(size) >> fraction) << fraction));
}

RAYULP_INLINE rayulp_vec_f64 rayulp_vec_scale_f64(rayulp_vec_f64 v, double power) {
    v.x *= power;
    v.y *= power;
    v.z *= power;
    return v;
}

// The shape along the ray, a t^2 + 2 h t + k = 0, with D = h^2 - a k. Lengths are multiplied by
// length_scale, d by d_scale, and a cylinder's axis by axis_scale.
typedef struct {
    double length_scale, d_scale, axis_scale;
    rayulp_pairs_f64 f; // o - c
    rayulp_vec_f64 d;
    rayulp_pair_f64 rr, a, h, k, D;
} rayulp_terms_f64;

// (x - y) power, exactly. Scaling comes first, or flush-to-zero would take a tiny scene's low
// parts. It can overflow only where x = y, and is not needed there.
RAYULP_INLINE rayulp_pair_f64 rayulp_scaled_gap_f64(double x, double y, double power) {
    double factor = x == y ? 1.0 : power;
    double scaled_x = x * factor;
    double scaled_y = y * factor;
    return rayulp_two_sum_f64(scaled_x, -scaled_y);
}

RAYULP_INLINE rayulp_terms_f64 rayulp_begin_f64(rayulp_vec_f64 o, rayulp_vec_f64 d, rayulp_vec_f64 c, double r) {
    double scale = rayulp_shrinker_f64(o.x - c.x, o.y - c.y, o.z - c.z, r);
    rayulp_terms_f64 terms;
    terms.length_scale = scale;
    terms.d_scale = rayulp_shrinker_f64(d.x, d.y, d.z, d.z);
    terms.axis_scale = 1.0;
    terms.f =
        rayulp_pairs_of_f64(rayulp_scaled_gap_f64(o.x, c.x, scale), rayulp_scaled_gap_f64(o.y, c.y, scale),
                        rayulp_scaled_gap_f64(o.z, c.z, scale));
    terms.d = rayulp_vec_scale_f64(d, terms.d_scale);
    terms.rr = rayulp_two_product_f64(r * scale, r * scale);
    terms.a = terms.h = terms.k = terms.D = rayulp_pair_of_f64(0.0, 0.0);
    return terms;
}

// D from a form that does not cancel with distance, or as h^2 - a k where that cancels less: next
// to the surface.
RAYULP_INLINE rayulp_pair_f64 rayulp_choose_discriminant_f64(rayulp_terms_f64 terms, rayulp_pair_f64 from_afar) {
    return rayulp_either_f64(
        fabs(terms.k.hi) * 4.0 < terms.rr.hi,
        rayulp_minus_f64(rayulp_times_f64(terms.h, terms.h), rayulp_times_f64(terms.a, terms.k)), from_afar);
}

typedef struct {
    int is_hit;
    double t;
    double s, q, lower, upper; // the steps that led there
} rayulp_solution_f64;

RAYULP_INLINE int rayulp_is_above_f64(rayulp_pair_f64 x, double bound) {
    return RAYULP_EITHER(x.hi > bound, RAYULP_BOTH(x.hi == bound, x.lo > 0.0));
}

// A root in the caller's units. Only the sign of lo is used from here on, so it is not scaled, and
// cannot underflow.
RAYULP_INLINE rayulp_pair_f64 rayulp_unscale_f64(rayulp_pair_f64 root, double unit) {
    double hi = root.hi * unit;
    return rayulp_pair_of_f64(hi, hi == 0.0 ? root.hi : root.lo);
}

// The roots are q / a and k / q, where q = -h - sign(h) sqrt(D) does not cancel.
RAYULP_INLINE rayulp_solution_f64 rayulp_solve_f64(rayulp_terms_f64 terms, double t_min,
                                           double t_max) {
    const double zero = 0.0;
    int is_leaving = terms.h.hi >= zero;
    rayulp_pair_f64 s = rayulp_root_of_size_f64(terms.D);
    rayulp_pair_f64 q =
        rayulp_plus_f64(rayulp_negate_f64(terms.h), rayulp_either_f64(is_leaving, rayulp_negate_f64(s), s));
    rayulp_pair_f64 by_a = rayulp_over_f64(q, terms.a);
    rayulp_pair_f64 by_q = rayulp_either_f64(q.hi == zero, by_a, rayulp_over_f64(terms.k, q));
    double t_unit = terms.d_scale * rayulp_inverse_f64(terms.length_scale);
    rayulp_pair_f64 lower = rayulp_unscale_f64(rayulp_either_f64(is_leaving, by_a, by_q), t_unit);
    rayulp_pair_f64 upper = rayulp_unscale_f64(rayulp_either_f64(is_leaving, by_q, by_a), t_unit);
    int takes_lower = rayulp_is_above_f64(lower, t_min);
    rayulp_pair_f64 t = rayulp_either_f64(takes_lower, lower, upper);
    int has_roots = RAYULP_BOTH(terms.a.hi > zero, terms.D.hi >= zero);
    int is_within = RAYULP_BOTH(RAYULP_EITHER(takes_lower, rayulp_is_above_f64(upper, t_min)),
                                        rayulp_is_above_f64(rayulp_negate_f64(t), -t_max));
    rayulp_solution_f64 hit;
    hit.is_hit = RAYULP_BOTH(RAYULP_BOTH(has_roots, is_within), fabs(t.hi) <= DBL_MAX);
    hit.t = t.hi;
    hit.s = s.hi;
    hit.q = q.hi;
    hit.lower = lower.hi;
    hit.upper = upper.hi;
    return hit;
}

// -------------------------------------------------------------------------------------------------
// The compensated sphere.

// D = a r^2 - |f x d|^2, which does not cancel with distance.
RAYULP_INLINE rayulp_terms_f32 rayulp_sphere_terms_f32(rayulp_vec_f32 o, rayulp_vec_f32 d, rayulp_vec_f32 c,
                                               float r) {
    rayulp_terms_f32 terms = rayulp_begin_f32(o, d, c, r);
    rayulp_pairs_f32 moment = rayulp_heads_f32(rayulp_triple_cross_f32(terms.f, terms.d));
    rayulp_triple_f32 rr;
    rr.hi = terms.rr.hi;
    rr.rest = rayulp_pair_of_f32(terms.rr.lo, 0.0F);
    terms.a = rayulp_vec_squared_f32(terms.d);
    terms.h = rayulp_tidy_f32(rayulp_dot_vec_f32(terms.f, terms.d));
    terms.k = rayulp_head_f32(rayulp_triple_minus_f32(rayulp_triple_squares_f32(terms.f), rr));
    terms.D = rayulp_choose_discriminant_f32(
        terms, rayulp_minus_f32(rayulp_times_f32(terms.a, terms.rr), rayulp_dot_f32(moment, moment)));
    return terms;
}

/// rayulp_sphere_compensated_f32(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
RAYULP_INLINE int rayulp_sphere_compensated_f32(const float o[3], const float d[3],
                                            const float c[3], float r,
                                            float t_min, float t_max, float *t) {
    rayulp_solution_f32 hit = rayulp_solve_f32(
        rayulp_sphere_terms_f32(rayulp_load_f32(o), rayulp_load_f32(d), rayulp_load_f32(c), r), t_min, t_max);
    return rayulp_report_f32(hit.is_hit, hit.t, t);
}

// -------------------------------------------------------------------------------------------------
// The compensated sphere.

// D = a r^2 - |f x d|^2, which does not cancel with distance.
RAYULP_INLINE rayulp_terms_f64 rayulp_sphere_terms_f64(rayulp_vec_f64 o, rayulp_vec_f64 d, rayulp_vec_f64 c,
                                               double r) {
    rayulp_terms_f64 terms = rayulp_begin_f64(o, d, c, r);
    rayulp_pairs_f64 moment = rayulp_heads_f64(rayulp_triple_cross_f64(terms.f, terms.d));
    rayulp_triple_f64 rr;
    rr.hi = terms.rr.hi;
    rr.rest = rayulp_pair_of_f64(terms.rr.lo, 0.0);
    terms.a = rayulp_vec_squared_f64(terms.d);
    terms.h = rayulp_tidy_f64(rayulp_dot_vec_f64(terms.f, terms.d));
    terms.k = rayulp_head_f64(rayulp_triple_minus_f64(rayulp_triple_squares_f64(terms.f), rr));
    terms.D = rayulp_choose_discriminant_f64(
        terms, rayulp_minus_f64(rayulp_times_f64(terms.a, terms.rr), rayulp_dot_f64(moment, moment)));
    return terms;
}

/// rayulp_sphere_compensated_f64(o, d, c, r, t_min, t_max, &t): |P - c| = |r|
RAYULP_INLINE int rayulp_sphere_compensated_f64(const double o[3], const double d[3],
                                            const double c[3], double r,
                                            double t_min, double t_max, double *t) {
    rayulp_solution_f64 hit = rayulp_solve_f64(
        rayulp_sphere_terms_f64(rayulp_load_f64(o), rayulp_load_f64(d), rayulp_load_f64(c), r), t_min, t_max);
    return rayulp_report_f64(hit.is_hit, hit.t, t);
}

// -------------------------------------------------------------------------------------------------
// The compensated cylinder.

// |f x u|^2 - |r u|^2.
RAYULP_INLINE rayulp_pair_f32 rayulp_cylinder_k_f32(rayulp_triples_f32 across, rayulp_vec_f32 u, float r) {
    rayulp_triple_f32 squared = rayulp_triple_squares_f32(rayulp_heads_f32(across));
    squared.rest.lo +=
        2.0F * (across.x.hi * across.x.rest.lo + across.y.hi * across.y.rest.lo +
                          across.z.hi * across.z.rest.lo);
    rayulp_pairs_f32 ru = rayulp_pairs_of_f32(rayulp_two_product_f32(r, u.x), rayulp_two_product_f32(r, u.y),
                                      rayulp_two_product_f32(r, u.z));
    return rayulp_head_f32(rayulp_triple_minus_f32(squared, rayulp_triple_squares_f32(ru)));
}

// D = u.u (a r^2 - ((f x u).d)^2), which does not cancel with distance.
RAYULP_INLINE rayulp_terms_f32 rayulp_cylinder_terms_f32(rayulp_vec_f32 o, rayulp_vec_f32 d, rayulp_vec_f32 c,
                                                 rayulp_vec_f32 u, float r) {
    rayulp_terms_f32 terms = rayulp_begin_f32(o, d, c, r);
    terms.axis_scale = rayulp_shrinker_f32(u.x, u.y, u.z, u.z);
    rayulp_vec_f32 axis = rayulp_vec_scale_f32(u, terms.axis_scale);
    rayulp_triples_f32 across = rayulp_triple_cross_f32(terms.f, axis);
    rayulp_pairs_f32 f_across = rayulp_heads_f32(across);
    rayulp_pairs_f32 d_across = rayulp_vec_cross_f32(terms.d, axis);
    rayulp_pair_f32 volume = rayulp_head_f32(rayulp_triple_dot_f32(across, terms.d));
    terms.a = rayulp_dot_f32(d_across, d_across);
    terms.h = rayulp_tidy_f32(rayulp_dot_f32(f_across, d_across));
    terms.k = rayulp_cylinder_k_f32(across, axis, r * terms.length_scale);
    rayulp_pair_f32 reduced =
        rayulp_minus_f32(rayulp_times_f32(terms.a, terms.rr), rayulp_times_f32(volume, volume));
    terms.D = rayulp_choose_discriminant_f32(terms, rayulp_times_f32(rayulp_vec_squared_f32(axis), reduced));
    return terms;
}

/// rayulp_cylinder_compensated_f32(o, d, c, u, r, t_min, t_max, &t): endless, about c + s u
RAYULP_INLINE int rayulp_cylinder_compensated_f32(const float o[3], const float d[3],
                                              const float c[3], const float u[3],
                                              float r, float t_min, float t_max,
                                              float *t) {
    rayulp_solution_f32 hit = rayulp_solve_f32(
        rayulp_cylinder_terms_f32(rayulp_load_f32(o), rayulp_load_f32(d), rayulp_load_f32(c), rayulp_load_f32(u), r),
        t_min, t_max);
    return rayulp_report_f32(hit.is_hit, hit.t, t);
}

// -------------------------------------------------------------------------------------------------
// The compensated cylinder.

// |f x u|^2 - |r u|^2.
RAYULP_INLINE rayulp_pair_f64 rayulp_cylinder_k_f64(rayulp_triples_f64 across, rayulp_vec_f64 u, double r) {
    rayulp_triple_f64 squared = rayulp_triple_squares_f64(rayulp_heads_f64(across));
    squared.rest.lo +=
        2.0 * (across.x.hi * across.x.rest.lo + across.y.hi * across.y.rest.lo +
                          across.z.hi * across.z.rest.lo);
    rayulp_pairs_f64 ru = rayulp_pairs_of_f64(rayulp_two_product_f64(r, u.x), rayulp_two_product_f64(r, u.y),
                                      rayulp_two_product_f64(r, u.z));
    return rayulp_head_f64(rayulp_triple_minus_f64(squared, rayulp_triple_squares_f64(ru)));
}

// D = u.u (a r^2 - ((f x u).d)^2), which does not cancel with distance.
RAYULP_INLINE rayulp_terms_f64 rayulp_cylinder_terms_f64(rayulp_vec_f64 o, rayulp_vec_f64 d, rayulp_vec_f64 c,
                                                 rayulp_vec_f64 u, double r) {
    rayulp_terms_f64 terms = rayulp_begin_f64(o, d, c, r);
    terms.axis_scale = rayulp_shrinker_f64(u.x, u.y, u.z, u.z);
    rayulp_vec_f64 axis = rayulp_vec_scale_f64(u, terms.axis_scale);
    rayulp_triples_f64 across = rayulp_triple_cross_f64(terms.f, axis);
    rayulp_pairs_f64 f_across = rayulp_heads_f64(across);
    rayulp_pairs_f64 d_across = rayulp_vec_cross_f64(terms.d, axis);
    rayulp_pair_f64 volume = rayulp_head_f64(rayulp_triple_dot_f64(across, terms.d));
    terms.a = rayulp_dot_f64(d_across, d_across);
    terms.h = rayulp_tidy_f64(rayulp_dot_f64(f_across, d_across));
    terms.k = rayulp_cylinder_k_f64(across, axis, r * terms.length_scale);
    rayulp_pair_f64 reduced =
        rayulp_minus_f64(rayulp_times_f64(terms.a, terms.rr), rayulp_times_f64(volume, volume));
    terms.D = rayulp_choose_discriminant_f64(terms, rayulp_times_f64(rayulp_vec_squared_f64(axis), reduced));
    return terms;
}

/// rayulp_cylinder_compensated_f64(o, d, c, u, r, t_min, t_max, &t): endless, about c + s u
RAYULP_INLINE int rayulp_cylinder_compensated_f64(const double o[3], const double d[3],
                                              const double c[3], const double u[3],
                                              double r, double t_min, double t_max,
                                              double *t) {
    rayulp_solution_f64 hit = rayulp_solve_f64(
        rayulp_cylinder_terms_f64(rayulp_load_f64(o), rayulp_load_f64(d), rayulp_load_f64(c), rayulp_load_f64(u), r),
        t_min, t_max);
    return rayulp_report_f64(hit.is_hit, hit.t, t);
}

#endif // RAYULP_H
