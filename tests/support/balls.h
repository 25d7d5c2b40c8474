// Random balls, and the exact values that they stand for. For a test that is built once for each
// stage of the filter.
#pragma once

#include "reference/filter/ball_tmpl.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

#include <mpfr.h>

// It holds a product of any two balls that are drawn here.
#define EXACT(name) MPFR_DECL_INIT(name, 2560)

constexpr int MOST_LIMBS = IS_CAREFUL ? 3 : 2;

// `error` is itself rounded, in fewer than 2^12 steps. It may be this many times too small.
constexpr double ERROR_ROUNDING = 1 + 0x1p-41;

static inline bool one_in(struct random *random, int count) {
    return random_int(random, 1, count) == 1;
}

static inline double random_sign(struct random *random) {
    return one_in(random, 2) ? 1 : -1;
}

// Near 2^exponent. Short numbers make some steps exact, so that one rounding stands alone.
static inline double random_size(struct random *random, int exponent) {
    double significand = one_in(random, 3)   ? 1
                         : one_in(random, 2) ? 1 + ldexp(1, -random_int(random, 1, 52))
                                             : random_between(random, 1, 2);
    return ldexp(significand, exponent);
}

static inline double random_part(struct random *random, int exponent) {
    return one_in(random, 4) ? 0 : random_sign(random) * random_size(random, exponent);
}

// Its limbs may overlap, lie far apart or underflow, and its error may dwarf them. No operation's
// bound depends on their sizes.
static inline number random_ball(struct random *random) {
    number x = {.limbs = random_int(random, 1, MOST_LIMBS), .has_error = one_in(random, 2)};
    x.spread = x.limbs == 1 ? SPREAD_TIDY : one_in(random, 4) ? SPREAD_LOOSE : SPREAD_CLOSE;
    lanes *part[] = {&x.hi, &x.mid, &x.lo, &x.error};
    bool is_wild = one_in(random, 2);
    for (int i = 0; i < 4; i++) {
        int exponent = !is_wild            ? -random_int(random, 0, one_in(random, 2) ? 2 : 60 * i)
                       : one_in(random, 4) ? -random_int(random, 1020, 1074)
                                           : -random_int(random, 0, 900);
        bool is_used = i == 3 ? x.has_error : i < x.limbs;
        *part[i] = lanes_of(is_used ? random_part(random, exponent) : 0);
    }
    x.error = lanes_abs(x.error);
    return x;
}

// `place` is 0 for the ball's centre, and -1 and 1 for its ends.
static inline void ball_value(mpfr_t value, number x, double place) {
    mpfr_set_d(value, x.error[0], MPFR_RNDN);
    mpfr_mul_d(value, value, place * 0x1p-53, MPFR_RNDN);
    mpfr_add_d(value, value, x.hi[0], MPFR_RNDN);
    mpfr_add_d(value, value, x.mid[0], MPFR_RNDN);
    mpfr_add_d(value, value, x.lo[0], MPFR_RNDN);
}

// Takes the nearest double out of `rest`.
static inline lanes take_limb(mpfr_t rest) {
    double limb = mpfr_get_d(rest, MPFR_RNDN);
    mpfr_sub_d(rest, rest, limb, MPFR_RNDN);
    return lanes_of(limb);
}

// Moves it a hair to either side: by a share of itself from 2^-least down to 2^-120.
static inline void nudge(struct random *random, mpfr_t x, int least) {
    EXACT(step);
    mpfr_mul_d(step, x, ldexp(random_sign(random), -random_int(random, least, 120)), MPFR_RNDN);
    mpfr_add(x, x, step, MPFR_RNDN);
}

static inline bool is_within(const mpfr_t x, const mpfr_t y, const mpfr_t bound) {
    EXACT(gap);
    mpfr_sub(gap, x, y, MPFR_RNDN);
    mpfr_abs(gap, gap, MPFR_RNDN);
    return mpfr_lessequal_p(gap, bound) != 0;
}

static inline void print_ball(const char *name, number x) {
    print_error("%s = %a + %a + %a, error %a\n", name, x.hi[0], x.mid[0], x.lo[0], x.error[0]);
}
