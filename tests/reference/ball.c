// Each operation on balls against MPFR: the result holds the exact one, wherever in their balls the
// operands lie. .ci/bound-terms shows that this fails without any one term of a bound.
#include "tests/support/balls.h"

constexpr int DRAWS = 8000;

// Whether it is a multiple of 2^(-150 degree), as the narrow stage takes each part to be.
static bool fits_degree(double x, int degree) {
    return degree > 7 || fmod(x, ldexp(1, -150 * degree)) == 0;
}

static bool limbs_fit_degree(number x) {
    return fits_degree(x.hi[0], x.degree) && fits_degree(x.mid[0], x.degree);
}

static number random_operand(struct random *random) {
    if (IS_NARROW && one_in(random, 3)) {
        int exponent = one_in(random, 8) ? -149 : random_int(random, -20, 20);
        return ball_of(lanes_round(PRECISION_F32, lanes_of(random_part(random, exponent))));
    }
    number x = random_ball(random);
    if (IS_NARROW && one_in(random, 16)) {
        x.hi = lanes_of(0x1p-150); // the last bit of its degree
    }
    x.degree = 1;
    while (!limbs_fit_degree(x) || !fits_degree(x.error[0], x.degree)) {
        x.degree++;
    }
    return x;
}

// What the fields beside the limbs promise.
static void check_promises(number x) {
    assert_true(x.spread != SPREAD_TIDY || fabs(x.mid[0]) <= 0x1p-53 * fabs(x.hi[0]));
    assert_true(x.has_error || x.error[0] == 0);
    assert_true(!x.is_float || (x.limbs == 1 && (double)(float)x.hi[0] == x.hi[0]));
    assert_true(!IS_NARROW || limbs_fit_degree(x));
}

typedef number ball_operation(number x, number y);
typedef int exact_operation(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding);

// Each operation is linear in each operand, so it is extreme at the ends of their balls.
static void check_ends(number result, exact_operation *exact, number x, number y) {
    EXACT(centre);
    EXACT(radius);
    EXACT(x_value);
    EXACT(y_value);
    EXACT(wanted);
    ball_value(centre, result, 0);
    ball_value(radius, (number){.error = result.error}, ERROR_ROUNDING);
    for (int x_end = x.has_error ? -1 : 1; x_end <= 1; x_end += 2) {
        ball_value(x_value, x, x_end);
        for (int y_end = y.has_error ? -1 : 1; y_end <= 1; y_end += 2) {
            ball_value(y_value, y, y_end);
            assert_int_equal(exact(wanted, x_value, y_value, MPFR_RNDN), 0);
            if (!is_within(wanted, centre, radius)) {
                print_ball("x", x);
                print_ball("y", y);
                print_ball("result", result);
                fail_test("the result does not hold the exact one");
            }
        }
    }
}

static void check_operation(ball_operation *operation, exact_operation *exact, int draws) {
    struct random random = {.seed = 1};
    int passed_on = 0;
    for (int i = 0; i < draws; i++) {
        number x = random_operand(&random);
        number y = random_operand(&random);
        number result = operation(x, y);
        if (x.is_float && y.is_float && isnan(result.hi[0])) {
            passed_on++;
            continue;
        }
        check_ends(result, exact, x, y);
        check_promises(result);
    }
    assert_true(passed_on < draws / 20);
}

static number ball_add(number x, number y) {
    return add(x, y);
}

static number ball_sub(number x, number y) {
    return sub(x, y);
}

static number ball_mul(number x, number y) {
    return mul(x, y);
}

static number ball_half(number x, number) {
    return half(x);
}

static int exact_half(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr, mpfr_rnd_t rounding) {
    return mpfr_div_2ui(result, x, 1, rounding);
}

static number ball_tidy(number x, number) {
    return tidy(x);
}

static int exact_copy(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr, mpfr_rnd_t rounding) {
    return mpfr_set(result, x, rounding);
}

TEST(sums) {
    check_operation(ball_add, mpfr_add, DRAWS / 8);
    check_operation(ball_sub, mpfr_sub, DRAWS / 8);
}

TEST(products) {
    check_operation(ball_mul, mpfr_mul, DRAWS);
}

TEST(halves) {
    check_operation(ball_half, exact_half, DRAWS / 8);
}

TEST(tidying) {
    check_operation(ball_tidy, exact_copy, DRAWS / 8);
}

RUN_TESTS(cmocka_unit_test(sums), cmocka_unit_test(products), cmocka_unit_test(halves),
          cmocka_unit_test(tidying))
