// The filter against the MPFR oracle, bit for bit, in every vector set that runs here.
#include "reference/oracle.h"

#include "harness/rays/generator.h"
#include "reference/exact.h"
#include "reference/exact_solve.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

// The same source, with its error bounds shrunk a millionfold.
filter_stage filter_wide_shrunk;

static struct cases cases;
static struct crossing_columns found;

static void fill_with_samples(struct random *random, enum sample_kind kind,
                              const struct shape *shape, enum precision precision) {
    cases.count = 0;
    for (int count = BATCH - random_int(random, 0, 9); cases.count < count;) {
        struct ray_case one = sample_case(random, kind, shape, precision);
        cases_append(&cases, &one, 1);
    }
}

// Returns the first row on which the two differ, or -1.
static int first_difference(struct oracle *oracle, const struct crossings *exact) {
    int ignored = 0;
    (void)oracle_solve(oracle, &cases, &found, &ignored); // every row is compared below
    for (int row = 0; row < cases.count; row++) {
        struct crossings filtered = crossings_get(&found, row);
        if (!crossings_equal(&filtered, &exact[row])) {
            return row;
        }
    }
    return -1;
}

static void solve_exactly(struct crossings *exact) {
    struct exact_pool *pool = exact_pool_new();
    for (int row = 0; row < cases.count; row++) {
        struct ray_case one = cases_get(&cases, row);
        exact[row] = exact_solve(pool, &one);
    }
    exact_pool_free(pool);
}

// Adds what the widest set's oracle did to `counts`.
static void check_batch(struct oracle_counts *counts) {
    struct crossings exact[BATCH];
    solve_exactly(exact);
    for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
        struct oracle_settings settings = oracle_default_settings(set);
        struct oracle *oracle = oracle_new(&settings);
        int row = first_difference(oracle, exact);
        if (row >= 0) {
            struct ray_case one = cases_get(&cases, row);
            fail_test("the %s filter differs: %s", vector_set_name(set), sample_text(&one));
        }
        if (set == vector_set_widest()) {
            counts->rays += oracle_counts(oracle).rays;
            counts->mpfr += oracle_counts(oracle).mpfr;
        }
        oracle_free(oracle);
    }
}

// The filter itself must decide more than `least` of the whole shapes' cases, and of the others'.
static void check_samples(enum sample_kind kind, int batches, double least) {
    struct random random = {.seed = 100 + kind};
    struct oracle_counts counts[2] = {};
    for (int i = 0; i < batches * CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i % SHAPES));
        fill_with_samples(&random, kind, shape, (enum precision)(i / SHAPES % PRECISIONS));
        check_batch(&counts[shape_is_bounded(shape)]);
    }
    for (int i = 0; i < 2; i++) {
        assert_true(1 - (double)counts[i].mpfr / (double)counts[i].rays > least);
    }
}

// Each test also asks that the filter did decide: one that passed everything on would be right too.
TEST(small_integers) {
    check_samples(SAMPLE_SMALL_INTEGERS, 12, 0.8);
}

TEST(ties_moved_by_one_ulp) {
    check_samples(SAMPLE_NUDGED, 12, 0.6);
}

TEST(silhouettes_and_surfaces_by_bisection) {
    check_samples(SAMPLE_SILHOUETTE, 1, 0.99);
    check_samples(SAMPLE_SURFACE, 1, 0.99);
}

TEST(roots_beside_powers_of_two) {
    check_samples(SAMPLE_NEARLY_SHORT, 4, 0.6);
}

TEST(roots_at_the_bounds) {
    check_samples(SAMPLE_ROOT_AT_BOUND, 4, 0.6);
}

TEST(extreme_exponents) {
    check_samples(SAMPLE_SCALED, 12, 0.5);
    check_samples(SAMPLE_RAW_BITS, 2, 0.2);
}

TEST(every_family_is_decided_without_mpfr) {
    for (int i = 0; i < FAMILIES * CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i % SHAPES));
        const struct family *family = family_at((enum family_id)(i / SHAPES % FAMILIES));
        if (!family_suits(family, shape)) {
            continue;
        }
        struct generator generator = generator_of(shape, (enum precision)(i / SHAPES / FAMILIES),
                                                  family, 7, vector_set_widest());
        struct oracle_counts counts = {};
        for (uint64_t first = 1; first < 4 * BATCH; first += BATCH) {
            generator_fill(&generator, first, BATCH, &cases);
            check_batch(&counts);
        }
        // Every other degenerate ray of a bounded shape is of a kind that may be left to MPFR.
        uint64_t one_in = family->id != FAMILY_degenerate ? 100 : shape_is_bounded(shape) ? 2 : 10;
        if (counts.mpfr > counts.rays / one_in) {
            fail_test("%d %s %s rays went to MPFR", (int)counts.mpfr, family->name, shape->name);
        }
    }
}

TEST(a_shrunken_bound_is_caught_by_these_tests_and_by_the_audit) {
    struct random random = {.seed = 1};
    fill_with_samples(&random, SAMPLE_SURFACE, shape_at(SHAPE_sphere), PRECISION_F64);
    struct crossings exact[BATCH];
    solve_exactly(exact);
    struct oracle_settings settings = oracle_default_settings(VECTOR_GENERIC);
    settings.first_stage[PRECISION_F64] = filter_wide_shrunk;
    struct oracle *oracle = oracle_new(&settings);
    assert_true(first_difference(oracle, exact) >= 0);
    oracle_free(oracle);

    oracle = oracle_new(&settings);
    int row = -1;
    assert_false(oracle_solve(oracle, &cases, &found, &row));
    struct crossings filtered = crossings_get(&found, row);
    assert_false(crossings_equal(&filtered, &exact[row]));
    assert_int_equal(first_difference(oracle, exact), -1);
    oracle_free(oracle);
}

RUN_TESTS(cmocka_unit_test(small_integers), cmocka_unit_test(ties_moved_by_one_ulp),
          cmocka_unit_test(silhouettes_and_surfaces_by_bisection),
          cmocka_unit_test(roots_at_the_bounds), cmocka_unit_test(roots_beside_powers_of_two),
          cmocka_unit_test(extreme_exponents),
          cmocka_unit_test(every_family_is_decided_without_mpfr),
          cmocka_unit_test(a_shrunken_bound_is_caught_by_these_tests_and_by_the_audit))
