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
