// naive and stable are their formulas, operation for operation. Here each operation is done in MPFR
// at the working precision, so no compiler can have fused or reordered it.
#include "harness/engine/family_run.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <mpfr.h>

static enum precision precision;

static double rounded(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), double x,
                      double y) {
    MPFR_DECL_INIT(left, 53);
    MPFR_DECL_INIT(right, 53);
    MPFR_DECL_INIT(result, 256); // enough that rounding twice is harmless
    mpfr_set_d(left, x, MPFR_RNDN);
    mpfr_set_d(right, y, MPFR_RNDN);
    operation(result, left, right, MPFR_RNDN);
    return !precision_is_wide(precision) ? (double)mpfr_get_flt(result, MPFR_RNDN)
                                         : mpfr_get_d(result, MPFR_RNDN);
}

#define plus(x, y) rounded(mpfr_add, x, y)
#define minus(x, y) rounded(mpfr_sub, x, y)
#define times(x, y) rounded(mpfr_mul, x, y)

static double inner(const double *u, const double *v) {
    return plus(plus(times(u[0], v[0]), times(u[1], v[1])), times(u[2], v[2]));
}

static struct answer by_the_book(const struct ray_case *one, bool is_stable) {
    const double *shape = &one->value[COLUMN_SHAPE];
    double f[3];
    for (int i = 0; i < 3; i++) {
        f[i] = minus(one->value[COLUMN_O + i], shape[i]);
    }
    double h = inner(f, &one->value[COLUMN_D]);
    double k = minus(inner(f, f), times(shape[3], shape[3]));
    double discriminant = minus(times(h, h), k);
    if (discriminant < 0) {
        return (struct answer){false, 0};
    }
    double s = precision_round(precision, sqrt(discriminant));
    double root[2] = {minus(-h, s), plus(-h, s)};
    if (is_stable) {
        double q = root[h > 0 ? 0 : 1];
        double other = q == 0 ? 0 : rounded(mpfr_div, k, q);
        root[0] = other < q ? other : q;
        root[1] = other < q ? q : other;
    }
    for (int i = 0; i < 2; i++) {
        if (root[i] > one->value[COLUMN_T_MIN] && root[i] < one->value[COLUMN_T_MAX]) {
            return (struct answer){true, root[i]};
        }
    }
    return (struct answer){false, 0};
}

static struct pool *pool_of(const char *first, const char *second, enum vector_set set) {
    struct kernel_choice choice = {.count = 2,
                                   .request = {{.what = (char *)first}, {.what = (char *)second}},
                                   .vector_set = set};
    return pool_new(&(struct engine_settings){pipeline_default_settings(set), 1},
                    lineup_of_all(&choice, shape_at(SHAPE_sphere), precision));
}

static void check_family(enum family_id family, enum vector_set set) {
    static struct cases cases;
    struct pool *pool = pool_of("naive", "stable", set);
    struct generator generator =
        generator_of(shape_at(SHAPE_sphere), precision, family_at(family), 5, set);
    generator_fill(&generator, 1, BATCH, &cases);
    const struct judged_batch *judged = pipeline_judge(pool_pipeline(pool), &cases);
    for (int i = 0; i < 2 * BATCH; i++) {
        struct ray_case one = cases_get(&cases, i / 2);
        struct answer expected = by_the_book(&one, i % 2 != 0);
        const struct answers *found = &judged->kernel[i % 2].answers;
        if (found->hit[i / 2] != expected.hit || (expected.hit && found->t[i / 2] != expected.t)) {
            fail_test("%s departs from its formula: %s", pool->lineup->kernel[i % 2].name,
                      sample_text(&one));
        }
    }
    pool_free(pool, nullptr);
}

TEST(naive_and_stable_equal_their_formulas) {
    for (precision = 0; precision < PRECISIONS; precision++) {
        for (enum family_id family = 0; family <= FAMILY_scaled; family++) {
            for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
                check_family(family, set);
            }
        }
    }
}

TEST(stable_unordered_is_caught_returning_the_far_root) {
    precision = PRECISION_F32;
    struct pool *pool = pool_of("stable", "stable-unordered", vector_set_widest());
    struct generator generator = generator_of(shape_at(SHAPE_sphere), precision,
                                              family_at(FAMILY_typical), 5, vector_set_widest());
    struct group *group = family_run(pool, &generator, (struct ray_range){1, 10000});
    assert_true(group->kernel[0].outcome[OUTCOME_TRUE_HIT] > 8000);
    assert_int_equal(group->kernel[0].outcome[OUTCOME_WRONG_ROOT], 0);
    assert_int_equal(group->kernel[1].outcome[OUTCOME_WRONG_ROOT],
                     group->kernel[0].outcome[OUTCOME_TRUE_HIT]);
    group_free(group);
    pool_free(pool, nullptr);
}

// A slip in any formula would show on these easy rays.
TEST(every_other_kernel_is_close_on_typical_rays) {
    for (int i = 0; i < CASE_KINDS; i++) {
        const struct shape *shape = shape_at((enum shape_id)(i % SHAPES));
        precision = (enum precision)(i / SHAPES);
        struct kernel_choice choice = {
            .count = 1, .request = {{.what = (char *)"all"}}, .vector_set = vector_set_widest()};
        struct pool *pool =
            pool_new(&(struct engine_settings){pipeline_default_settings(choice.vector_set), 1},
                     lineup_of_all(&choice, shape, precision));
        struct generator generator =
            generator_of(shape, precision, family_at(FAMILY_typical), 5, choice.vector_set);
        struct group *group = family_run(pool, &generator, (struct ray_range){1, 5000});
        for (const struct kernel_results *kernel = group->kernel;
             kernel < group->kernel + group->kernel_count; kernel++) {
            if (strcmp(kernel->name, "stable-unordered") != 0 &&
                (kernel_failures(kernel) > 5 || !(kernel_percentile(kernel, 50) <= 8))) {
                fail_test("%s %s is off on typical rays", shape->name, kernel->name);
            }
        }
        group_free(group);
        pool_free(pool, nullptr);
    }
}

RUN_TESTS(cmocka_unit_test(naive_and_stable_equal_their_formulas),
          cmocka_unit_test(stable_unordered_is_caught_returning_the_far_root),
          cmocka_unit_test(every_other_kernel_is_close_on_typical_rays))
