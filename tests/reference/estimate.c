// From balls to rounded roots, against MPFR. Each true quotient is put a hair from a point where
// its rounding changes, with the estimates as far from it as their errors allow.
#include "reference/filter/estimate_tmpl.h"

#include "tests/support/balls.h"

constexpr int DRAWS = 3000;

// `place` is 0 for the estimate itself, and -1 and 1 for the ends of its error.
static void estimate_value(mpfr_t value, struct estimate x, double place) {
    mpfr_set_d(value, place * x.error[0], MPFR_RNDN);
    mpfr_add_d(value, value, x.hi[0], MPFR_RNDN);
    mpfr_add_d(value, value, x.lo[0], MPFR_RNDN);
}

static lanes random_error(struct random *random, double size, int least_bits) {
    int bits = random_int(random, least_bits, 100);
    return lanes_of(one_in(random, 2) ? 0 : fabs(size) * random_size(random, -bits));
}

// Its low part may be as large as q's, which is 2.5 u of it.
static struct estimate random_estimate(struct random *random, int exponent, int least_bits) {
    double hi = random_sign(random) * random_size(random, exponent);
    double lo = one_in(random, 4) ? 0 : hi * 0x1p-53 * random_between(random, -2.5, 2.5);
    return (struct estimate){lanes_of(hi), lanes_of(lo), random_error(random, hi, least_bits)};
}

static void check_claims(struct estimate x, const mpfr_t value) {
    EXACT(centre);
    EXACT(radius);
    estimate_value(centre, x, 0);
    mpfr_set_d(radius, x.error[0], MPFR_RNDN);
    assert_true(is_within(value, centre, radius));
    assert_true(fabs(x.lo[0]) <= 0x1p-53 * fabs(x.hi[0]));
    assert_true(is_zero(x)[0] == 0 || mpfr_zero_p(value));
}

TEST(an_estimate_holds_its_ball) {
    struct random random = {.seed = 1};
    EXACT(value);
    for (int i = 0; i < DRAWS; i++) {
        number x = random_ball(&random);
        // Near underflow, only sums go without UNDERFLOW_ERROR, and those are exact there.
        x.error = lanes_where(x.error > 0x1p-960, x.error * 0x1p52);
        ball_value(value, x, random_sign(&random) * ERROR_ROUNDING);
        check_claims(estimate_of(x), value);
    }
}

TEST(a_known_sign_is_right_to_a_factor_of_two) {
    struct random random = {.seed = 5};
    EXACT(value);
    for (int i = 0; i < DRAWS; i++) {
        struct estimate x = random_estimate(&random, 0, 0);
        estimate_value(value, x, random_sign(&random));
        double share = mpfr_get_d(value, MPFR_RNDN) / x.hi[0];
        assert_true(has_sign(x)[0] == 0 || (share >= 0.5 && share <= 2));
    }
}

TEST(q_is_within_its_error_and_ten_u_squared) {
    struct random random = {.seed = 2};
    EXACT(q);
    EXACT(part);
    EXACT(radius);
    for (int i = 0; i < DRAWS; i++) {
        struct estimate h = random_estimate(&random, random_int(&random, -30, 30), 0);
        struct estimate d = random_estimate(&random, random_int(&random, -30, 30), 3);
        h.lo /= 2.5;
        d.lo /= 2.5;
        d.hi = lanes_abs(d.hi);
        estimate_value(q, d, random_sign(&random));
        mpfr_sqrt(q, q, MPFR_RNDN);
        mpfr_setsign(q, q, h.hi[0] > 0, MPFR_RNDN);
        estimate_value(part, h, random_sign(&random));
        mpfr_sub(q, q, part, MPFR_RNDN);

        struct estimate found = estimate_q(h, d);
        estimate_value(part, found, 0);
        mpfr_set_d(radius, found.error[0] * ERROR_ROUNDING + 10 * 0x1p-106 * fabs(found.hi[0]),
                   MPFR_RNDN);
        assert_true(is_within(q, part, radius));
    }
}

// Half way between two doubles, or between two of the remainder's steps.
static void random_edge(struct random *random, mpfr_t edge, int exponent, bool of_remainder) {
    constexpr int STEPS = 1 << REMAINDER_BITS;
    double ulps = of_remainder ? (random_int(random, -STEPS / 2, STEPS / 2) + 0.5) / STEPS : 0.5;
    double t = random_size(random, 0);
    mpfr_set_d(edge, t, MPFR_RNDN);
    mpfr_add_d(edge, edge, random_sign(random) * ulps * 0x1p-52, MPFR_RNDN);
    mpfr_mul_2si(edge, edge, exponent, MPFR_RNDN);
}

static void check_root(struct rounded_root root, mpfr_t exact, bool with_remainder) {
    double t = take_limb(exact)[0];
    assert_true(root.t[0] == t);
    assert_true(t != 0 && isfinite(t)); // a zero would be handed on as exact
    if (with_remainder) {
        mpfr_mul_2si(exact, exact, REMAINDER_BITS - ilogb(ulp_of(PRECISION_F64, t)), MPFR_RNDN);
        assert_true(ldexp(root.remainder[0], REMAINDER_BITS) ==
                    (double)mpfr_get_si(exact, MPFR_RNDN));
    }
}

// Returns whether it was decided.
static bool check_quotient(struct random *random, int x_exponent, int y_exponent) {
    EXACT(top);
    EXACT(bottom);
    bool with_remainder = one_in(random, 2);
    struct estimate y = random_estimate(random, y_exponent, 54);
    estimate_value(bottom, y, random_sign(random));
    random_edge(random, top, x_exponent - y_exponent, with_remainder);
    nudge(random, top, one_in(random, 2) ? 50 : 100);
    mpfr_mul(top, top, bottom, MPFR_RNDN);

    struct estimate x = {.error = random_error(random, ldexp(1, x_exponent), 54)};
    double x_end = random_sign(random);
    mpfr_sub_d(top, top, x_end * x.error[0], MPFR_RNDN);
    x.hi = take_limb(top);
    x.lo = take_limb(top);
    struct rounded_root root = round_quotient(x, y, with_remainder);
    if ((is_moderate(x) & is_moderate(y) & root.is_certain)[0] == 0) {
        return false;
    }
    estimate_value(top, x, x_end);
    mpfr_div(top, top, bottom, MPFR_RNDN);
    check_root(root, top, with_remainder);
    return true;
}

TEST(a_certain_quotient_is_rightly_rounded) {
    struct random random = {.seed = 3};
    int decided = 0;
    for (int i = 0; i < DRAWS; i++) {
        decided += check_quotient(&random, random_int(&random, -9, 9), random_int(&random, -9, 9));
    }
    assert_true(decided > DRAWS / 4);
}

TEST(a_moderate_quotient_is_in_range) {
    struct random random = {.seed = 4};
    int decided = 0;
    for (int i = 0; i < DRAWS; i++) {
        int exponent = random_int(&random, -1000, 1000);
        decided += check_quotient(&random, exponent, random_int(&random, -1000, 1000));
    }
    assert_true(decided > DRAWS / 40);
}

RUN_TESTS(cmocka_unit_test(an_estimate_holds_its_ball),
          cmocka_unit_test(a_known_sign_is_right_to_a_factor_of_two),
          cmocka_unit_test(q_is_within_its_error_and_ten_u_squared),
          cmocka_unit_test(a_certain_quotient_is_rightly_rounded),
          cmocka_unit_test(a_moderate_quotient_is_in_range))
