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

#ifdef __GNUC__
#define RAYULP_INLINE static inline __attribute__((always_inline, unused))
#define RAYULP_RARE static __attribute__((noinline, unused))
#else
#define RAYULP_INLINE static inline
#define RAYULP_RARE static
#endif

#define RAYULP_BOTH(x, y) ((x) & (y)) // no branch, so that a loop over rays can be vectorised
#define RAYULP_EITHER(x, y) ((x) | (y))
