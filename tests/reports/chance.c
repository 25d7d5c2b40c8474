#include "reports/check/chance.h"

#include "reports/check/check.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

// The chance that `at_least` of the marked rays are among `drawn` of them all.
static double exact_tail(int all, int marked, int drawn, int at_least) {
    double tail = 0;
    for (int k = at_least; k <= marked && k <= drawn; k++) {
        const int over[] = {marked, all - marked, drawn, all - drawn};
        const int under[] = {k, marked - k, drawn - k, all - marked - drawn + k};
        double log_term = -lgamma(all + 1);
        for (int i = 0; i < 4; i++) {
            log_term += lgamma(over[i] + 1) - lgamma(under[i] + 1);
        }
        tail += exp(log_term);
    }
    return tail;
}

TEST(the_chance_is_never_below_that_of_the_exact_test) {
    struct random random = {.seed = 1};
    int rare = 0;
    for (int trial = 0; trial < 20000; trial++) {
        int rays[2];
        int count[2];
        for (int i = 0; i < 2; i++) {
            rays[i] = (int)exp2(random_between(&random, 0, 20));
            count[i] = (int)fmin(rays[i], exp2(random_between(&random, 0, 7)) - 1);
        }
        double bound =
            chance_of_rise((struct rate){count[0], rays[0]}, (struct rate){count[1], rays[1]});
        double exact = exact_tail(rays[0] + rays[1], count[0] + count[1], rays[1], count[1]);
        assert_true(bound >= exact * (1 - 1e-6) || exact < 1e-300);
        rare += bound < 1e-3;
    }
    assert_true(rare > 1000);
}

TEST(a_doubling_from_200_stands_out_among_ten_thousand_limits) {
    for (int digits = 3; digits <= 15; digits++) {
        double rays = pow(10, digits);
        // Four standard deviations short of double.
        double chance = chance_of_rise((struct rate){200, rays}, (struct rate){322, rays});
        assert_true(chance < 1.0 / CHECKS_PER_FALSE_ALARM / 10000);
    }
}

TEST(large_counts_keep_their_digits) {
    // Three standard deviations of the difference.
    double chance = chance_of_rise((struct rate){2e14, 1e15}, (struct rate){2e14 + 6e7, 1e15});
    assert_true(fabs(chance - 0.00135) < 0.00001);
}

TEST(rates_are_compared_exactly) {
    assert_int_equal(rate_compare((struct rate){1, 3}, (struct rate){1e14, 3e14}), 0);
    // The cross products differ by one part in 10^30.
    struct rate lower = {1e15 - 2, 1e15 - 1};
    struct rate higher = {1e15 - 1, 1e15};
    assert_true(rate_compare(lower, higher) < 0);
    assert_true(rate_compare(higher, lower) > 0);
}

constexpr int DRAWN_RAYS = 10000;
constexpr int OUTLIER_BIN = 34;

// Each bin holds half as many hits as the one before, and a share of them are far out.
static struct histogram draw(struct random *random, uint64_t count[ULP_BINS], double outliers) {
    memset(count, 0, ULP_BINS * sizeof *count);
    for (int ray = 0; ray < DRAWN_RAYS; ray++) {
        double x = random_between(random, 0, 1) - outliers;
        count[x <= 0 ? OUTLIER_BIN : -1 - ilogb(x)]++;
    }
    return (struct histogram){count, DRAWN_RAYS, 0};
}

static int alarms_in(int trials, double outliers, double least_chance) {
    struct random random = {.seed = 2};
    static uint64_t count[2][ULP_BINS];
    int alarms = 0;
    for (int trial = 0; trial < trials; trial++) {
        struct histogram before = draw(&random, count[0], 0);
        alarms += tail_compare(before, draw(&random, count[1], outliers)).chance < least_chance;
    }
    return alarms;
}

TEST(a_tail_rises_by_chance_no_more_often_than_it_says) {
    int alarms = alarms_in(1000, 0, 0.1);
    assert_true(alarms > 0 && alarms < 100);
}

TEST(one_outlier_in_200_hits_stands_out_among_a_hundred_tests) {
    assert_int_equal(alarms_in(200, 1.0 / 200, 1.0 / CHECKS_PER_FALSE_ALARM / 100), 200);
}

TEST(hits_that_were_lost_may_come_back_with_any_error) {
    static const uint64_t before[ULP_BINS] = {9000};
    static const uint64_t now[ULP_BINS] = {9000, [OUTLIER_BIN] = 1000};
    struct histogram lost_many = {before, 20000, 1000};
    assert_true(tail_compare(lost_many, (struct histogram){now, 20000, 0}).chance > 0.1);
    assert_true(tail_compare(lost_many, (struct histogram){now, 20000, 1000}).chance < 1e-100);
}

RUN_TESTS(cmocka_unit_test(a_tail_rises_by_chance_no_more_often_than_it_says),
          cmocka_unit_test(one_outlier_in_200_hits_stands_out_among_a_hundred_tests),
          cmocka_unit_test(hits_that_were_lost_may_come_back_with_any_error),
          cmocka_unit_test(the_chance_is_never_below_that_of_the_exact_test),
          cmocka_unit_test(a_doubling_from_200_stands_out_among_ten_thousand_limits),
          cmocka_unit_test(large_counts_keep_their_digits),
          cmocka_unit_test(rates_are_compared_exactly))
