// The intervals that a bounded shape's margin is made of, against MPFR.
#include "reference/filter/shares_tmpl.h"

#include "tests/support/balls.h"

constexpr int DRAWS = 20000;

// Near 2^exponent or zero, with an error from none to more than itself.
static number random_operand(struct random *random, int exponent) {
    number x = {.hi = lanes_of(random_part(random, exponent)), .limbs = 2, .has_error = true};
    if (one_in(random, 2) && x.hi[0] != 0) {
        x.mid = lanes_of(random_part(random, exponent - 54));
    }
    if (one_in(random, 2)) {
        int bits = one_in(random, 2) ? random_int(random, -1, 6) : random_int(random, 6, 110);
        // No operation leaves less: a sum that underflows is exact.
        x.error = lanes_of(fmax(random_size(random, exponent + 53 - bits), 0x1p-1022));
    }
    return x;
}

// Returns whether it was sound.
static bool check_share(struct random *random, int top_exponent, int bottom_exponent) {
    number top = random_operand(random, top_exponent);
    number bottom = random_operand(random, bottom_exponent);
    share found = share_of(top, bottom);
    for (int i = 0; i < 9 && found.is_sound[0] != 0; i++) {
        EXACT(x);
        EXACT(y);
        int top_place = i / 3 - 1;
        ball_value(x, top, top_place);
        ball_value(y, bottom, i % 3 - 1);
        if (mpfr_zero_p(y)) {
            mpfr_set_inf(x, mpfr_sgn(x) < 0 ? -1 : 1);
        } else {
            mpfr_div(x, x, y, MPFR_RNDN);
        }
        double cut = share_cut(found)[0];
        bool is_cut_wrongly =
            !isnan(cut) && isfinite(found.low[0]) &&
            (fpclassify(cut) == FP_SUBNORMAL || (cut == 0) != (mpfr_zero_p(x) != 0));
        if (!(mpfr_cmp_d(x, found.low[0]) >= 0 && mpfr_cmp_d(x, found.high[0]) <= 0) ||
            isnan(found.low[0] + found.high[0]) || is_cut_wrongly) {
            print_ball("top", top);
            print_ball("bottom", bottom);
            fail_test("the ratio is not from %a to %a", found.low[0], found.high[0]);
        }
    }
    return found.is_sound[0] != 0;
}

TEST(a_sound_share_holds_the_ratio) {
    struct random random = {.seed = 1};
    int sound = 0;
    for (int i = 0; i < DRAWS; i++) {
        sound += check_share(&random, random_int(&random, -9, 9), random_int(&random, -9, 9));
    }
    assert_true(sound > DRAWS / 2);
}

TEST(so_does_one_near_underflow_or_overflow) {
    struct random random = {.seed = 2};
    for (int i = 0; i < DRAWS / 8; i++) {
        check_share(&random, random_int(&random, -1074, -1030), -50);
        check_share(&random, -790, random_int(&random, 100, 320));
        check_share(&random, random_int(&random, -1074, -980), random_int(&random, -800, -700));
        check_share(&random, random_int(&random, 200, 400), -700);
    }
}

static number with_error(double x, double error) {
    return widen(ball_of(lanes_of(x)), lanes_of(error * 0x1p53));
}

// The estimate doubles an error, and a ratio's worst case needs more than that.
TEST(the_spread_covers_the_worst_of_the_estimates) {
    share found = share_of(with_error(1, 0), with_error(1, 0.12));
    assert_true(found.is_sound[0] != 0 && found.high[0] >= 1 / (1 - 0.24));
}

// Here the test of an exact quotient would itself underflow, or the quotient has.
TEST(a_tiny_quotient_is_not_taken_for_exact) {
    share found = share_of(with_error(0x1p-1050, 0), with_error(0x3p-790, 0));
    assert_true(found.low[0] < found.high[0]);
    found = share_of(with_error(0x1p-790, 0), with_error(0x1p260, 0));
    assert_true(isnan(share_cut(found)[0]));
    assert_true(
        isnan(share_cut((share){lanes_of(0x1p-1050), lanes_of(0x1p-1050), ~(lane_mask){}})[0]));
}

TEST(a_sign_that_is_not_known_chooses_nothing) {
    number yes = ball_of(lanes_of(1));
    number no = ball_of(lanes_of(2));
    assert_true(where_negative(ball_of(lanes_of(-3)), yes, no).hi[0] == 1);
    assert_true(where_negative(ball_of(lanes_of(3)), yes, no).hi[0] == 2);
    assert_true(isnan(where_negative(widen(yes, lanes_of(0x1p54)), yes, no).hi[0]));
    assert_true(where_negative(yes, yes, widen(no, lanes_of(5))).error[0] == 5);
}

RUN_TESTS(cmocka_unit_test(a_sound_share_holds_the_ratio),
          cmocka_unit_test(so_does_one_near_underflow_or_overflow),
          cmocka_unit_test(the_spread_covers_the_worst_of_the_estimates),
          cmocka_unit_test(a_tiny_quotient_is_not_taken_for_exact),
          cmocka_unit_test(a_sign_that_is_not_known_chooses_nothing))
