// The filter's margins against MPFR. Each true ratio is put a hair from a point where its cut
// changes, with the balls' centres as far from it as their errors allow.
#include "reference/filter/margin_tmpl.h"

#include "tests/support/balls.h"

constexpr int DRAWS = 4000;

static double exact_cut(const mpfr_t size, const mpfr_t scale, bool is_squared) {
    MPFR_DECL_INIT(ratio, 2 * MARGIN_BITS);
    MPFR_DECL_INIT(cut, MARGIN_BITS);
    mpfr_div(ratio, size, scale, MPFR_RNDZ);
    (is_squared ? mpfr_sqrt : mpfr_set)(cut, ratio, MPFR_RNDZ);
    return mpfr_get_d(cut, MPFR_RNDZ);
}

// A share of `size` that may be too small to matter, or too large to decide.
static lanes random_share(struct random *random, double size) {
    int bits = one_in(random, 2) ? random_int(random, 16, 26) : random_int(random, 26, 110);
    return lanes_of(one_in(random, 2) ? 0
                                      : size * random_sign(random) * random_size(random, -bits));
}

// Its end `end` is as near to `value` as its limbs can put it, and is then stored there.
static number ball_ending_at(struct random *random, mpfr_t value, double end) {
    double size = mpfr_get_d(value, MPFR_RNDN);
    number x = {.limbs = random_int(random, 2, MOST_LIMBS), .spread = SPREAD_CLOSE};
    x.has_error = true;
    x.error = lanes_abs(random_share(random, size * 0x1p53));
    x.lo = x.limbs == 3 ? random_share(random, size) : x.lo;
    x.mid = random_share(random, size);
    EXACT(rest);
    ball_value(rest, x, end);
    mpfr_sub(rest, value, rest, MPFR_RNDN);
    x.hi = take_limb(rest);
    x.mid += take_limb(rest);
    ball_value(value, x, end);
    return x;
}

// Returns whether it was decided.
static bool check_ratio(struct random *random, int size_exponent, int scale_exponent) {
    EXACT(size);
    EXACT(scale);
    struct ratio ratio = {.is_squared = one_in(random, 2)};
    mpfr_set_d(scale, random_size(random, scale_exponent), MPFR_RNDN);
    ratio.scale = ball_ending_at(random, scale, random_sign(random));

    double edge = cut_to_margin_bits(lanes_of(random_between(random, 1, 2)))[0];
    mpfr_mul_d(size, scale, ratio.is_squared ? edge * edge : edge, MPFR_RNDN);
    mpfr_mul_2si(size, size, (size_exponent - scale_exponent) / 2 * 2L, MPFR_RNDN);
    nudge(random, size, 10);
    ratio.size = ball_ending_at(random, size, random_sign(random));

    struct margin margin = cut_ratio(ratio, lanes_of((double)INFINITY));
    if (margin.is_certain[0] != 0 && (margin.value[0] != exact_cut(size, scale, ratio.is_squared) ||
                                      !isnormal(margin.value[0]))) {
        print_ball("size", ratio.size);
        print_ball("scale", ratio.scale);
        fail_test("the ratio is not cut to %a", margin.value[0]);
    }
    return margin.is_certain[0] != 0;
}

TEST(a_certain_ratio_is_rightly_cut) {
    struct random random = {.seed = 1};
    int decided = 0;
    for (int i = 0; i < DRAWS; i++) {
        decided += check_ratio(&random, random_int(&random, -9, 9), random_int(&random, -9, 9));
    }
    assert_true(decided > DRAWS / 20);
}

TEST(so_is_one_near_underflow_or_overflow) {
    struct random random = {.seed = 2};
    for (int i = 0; i < DRAWS / 4; i++) {
        int small = random_int(&random, -1074, -1010);
        check_ratio(&random, small, -900);
        check_ratio(&random, -700, -700 - small);
        check_ratio(&random, 900, 900 + small);
    }
}

// A small integer, or a hair from one, so that its ball may hold zero.
static number random_coefficient(struct random *random, mpfr_t value) {
    number x = {.hi = lanes_of(random_int(random, -1, 1) * random_int(random, 1, 2)), .limbs = 2};
    if (one_in(random, 3)) {
        x.hi = x.hi[0] == 0 ? lanes_of(random_int(random, -1, 1) * 0x1p-60) : x.hi;
        x = widen(x, lanes_of(0x1p-7 * random_int(random, 1, 2)));
    }
    ball_value(value, x, random_int(random, -1, 1));
    return x;
}

// Returns whether it was decided.
static bool check_margin(struct random *random, enum margin_kind kind) {
    EXACT(a);
    EXACT(h);
    EXACT(k);
    EXACT(size);
    EXACT(scale);
    struct form form = {};
    form.a = random_coefficient(random, a);
    form.h = random_coefficient(random, h);
    form.k = random_coefficient(random, k);
    form.margin_scale = square(random_coefficient(random, scale));
    mpfr_sqr(scale, scale, MPFR_RNDN);
    mpfr_fmms(size, h, h, a, k, MPFR_RNDN);
    if (kind == MARGIN_RELATIVE) {
        mpfr_abs(a, a, MPFR_RNDN);
        mpfr_abs(k, k, MPFR_RNDN);
        mpfr_fmma(scale, h, h, a, k, MPFR_RNDN);
    }
    number side = tidy(sub(square(form.h), mul(form.a, form.k)));
    struct estimate discriminant = estimate_of(side);
    struct margin margin = find_margin(kind, &form, side);
    // The solver passes a ray on unless it knows the discriminant's sign.
    if ((margin.is_certain & (has_sign(discriminant) | is_zero(discriminant)))[0] == 0) {
        return false;
    }
    assert_true(mpfr_zero_p(scale) ? isnan(margin.value[0])
                                   : margin.value[0] == exact_cut(size, scale, false));
    return true;
}

TEST(zeros_and_signs_are_not_taken_on_trust) {
    struct random random = {.seed = 3};
    int decided = 0;
    for (int i = 0; i < DRAWS; i++) {
        decided += check_margin(&random, i % 2 == 0 ? MARGIN_RELATIVE : MARGIN_SCALED);
    }
    assert_true(decided > DRAWS / 10);
}

RUN_TESTS(cmocka_unit_test(a_certain_ratio_is_rightly_cut),
          cmocka_unit_test(so_is_one_near_underflow_or_overflow),
          cmocka_unit_test(zeros_and_signs_are_not_taken_on_trust))
