// Built with the flags of the hot loops, once for each vector set.
#include "reference/arithmetic.h"

#include <math.h>

static_assert(FLT_EVAL_METHOD == 0,
              "rayulp needs each operation rounded to its own type: take -mfpmath out of CFLAGS");
static_assert(sizeof 0.1 == sizeof(double),
              "rayulp needs double constants: take -fsingle-precision-constant out of CFLAGS");

// Keeps the compiler from working a result out beforehand.
static double opaque(double x) {
    volatile double hidden = x;
    return hidden;
}

const char *VECTOR_NAME(arithmetic_fault)(void) {
    const double one = opaque(1);
    if (one + opaque(0x1p-54) != opaque(1) || one + opaque(0x3p-54) != opaque(1 + 0x1p-52)) {
        return "does not round to nearest";
    }
    if (arithmetic_flushes_subnormals()) {
        return "flushes subnormals to zero";
    }
    const double near_one = opaque(1 + 0x1p-30);
    if (opaque(near_one * near_one - opaque(1 + 0x1p-29)) != 0) {
        return "fuses multiplications with additions";
    }
    if (opaque((opaque(0x1p-60) + one) - one) != 0) {
        return "reorders sums";
    }
    return isnan(opaque(0) / opaque(0)) ? nullptr : "assumes that there is no NaN";
}
