// What the heads of the bounded shapes' kernels claim.
#include "harness/engine/family_run.h"
#include "reference/exact_steps.h"
#include "reports/base/fail.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <math.h>

constexpr double ENDLESS = (double)INFINITY;

static bool hits(const char *name, struct ray_case one) {
    struct trace trace;
    return formula_trace(name, &one, &trace).hit;
}

static long double exact_value(const struct exact_steps *exact, enum step step) {
    const long double value[STEPS] = {
        [STEP_f] = exact->f[0],     [STEP_a] = exact->a,
        [STEP_h] = exact->h,        [STEP_k] = exact->k,
        [STEP_l] = exact->l[0],     [STEP_D] = exact->discriminant,
        [STEP_s] = exact->s,        [STEP_t0] = exact->root[0],
        [STEP_t1] = exact->root[1], [STEP_q] = exact->q[exact->h < 0]};
    return value[step];
}

// Returns how many steps it compared.
static int check_steps(const struct formula *formula, struct ray_case one) {
    for (int axis = 0; axis < 3 && !formula->contract.needs_unit; axis++) {
        one.value[COLUMN_D + axis] *= 3;
    }
    struct trace trace;
    if (!formula_trace(formula->name, &one, &trace).hit) {
        return 0;
    }
    struct exact_steps exact = exact_steps(&one);
    for (const struct traced_step *step = trace.step; step < trace.step + trace.count; step++) {
        long double truth = exact_value(&exact, step->step);
        if (!(fabsl((long double)step->value[0] - truth) <= 1e-6L * fabsl(truth))) {
            fail_test("%s, step %d: %g, not %Lg: %s", formula->name, step->step, step->value[0],
                      truth, sample_text(&one));
        }
    }
    return trace.count;
}

TEST(steps_are_those_of_the_first_form) {
    static struct cases cases;
    const struct formula_table *table = formula_table(PRECISION_F64, VECTOR_GENERIC);
    for (int i = 0; i < table->count; i++) {
        const struct shape *shape = shape_at(table->formula[i]->shape);
        if (!shape_is_bounded(shape)) {
            continue;
        }
        struct generator generator =
            generator_of(shape, PRECISION_F64, family_at(FAMILY_typical), 5, VECTOR_GENERIC);
        generator_fill(&generator, 1, 32, &cases);
        int compared = 0;
        for (int row = 0; row < cases.count; row++) {
            compared += check_steps(table->formula[i], cases_get(&cases, row));
        }
        // A box's first form is one face of six, which no formula singles out.
        assert_int_equal(compared == 0, shape->id == SHAPE_box);
    }
}

TEST(only_threshold_drops_a_small_triangle) {
    const struct ray_case one = {shape_at(SHAPE_triangle),
                                 PRECISION_F32,
                                 {0x1p-13, 0x1p-13, 1, 0, 0, -1, 0, ENDLESS, //
                                  0, 0, 0, 0x1p-11, 0, 0, 0, 0x1p-11, 0}};
    assert_false(hits("threshold", one));
    const char *const others[] = {"naive", "plucker", "stable", "watertight"};
    for (int i = 0; i < COUNT_OF(others); i++) {
        assert_true(hits(others[i], one));
    }
}

// The edge ab passes the ray by 2^-46, which its f32 products lose.
TEST(watertight_settles_a_zero_in_doubles) {
    for (int side = -1; side <= 1; side += 2) {
        const struct ray_case one = {shape_at(SHAPE_triangle),
                                     PRECISION_F32,
                                     {0, 0, 0, 0, 0, 1, 0, ENDLESS, //
                                      1 + 0x1p-23, 1 + 0x1p-22, 1, -1, -1 - 0x1p-23, 1, side, -side,
                                      1}};
        assert_true(hits("stable", one));
        assert_int_equal(hits("watertight", one), side == -1);
    }
}

TEST(a_ray_in_a_faces_plane_fools_only_the_naive_box) {
    int naive_errors = 0;
    for (int i = 0; i < 3 * 2 * 2 * 2; i++) {
        int flat = i % 3;
        bool is_beside = i / 12;
        struct ray_case one = {
            shape_at(SHAPE_box), PRECISION_F32, {0, 0, 0, 0, 0, 0, 0, ENDLESS, 0, 0, 0, 1, 1, 1}};
        one.value[COLUMN_O + flat] = i / 3 % 2;
        one.value[COLUMN_D + flat] = i / 6 % 2 ? -0.0 : 0.0;
        one.value[COLUMN_O + (flat + 1) % 3] = -2;
        one.value[COLUMN_D + (flat + 1) % 3] = 1;
        one.value[COLUMN_O + (flat + 2) % 3] = is_beside ? 5 : 0.5;
        assert_int_equal(hits("stable", one), !is_beside);
        assert_int_equal(hits("conservative", one), !is_beside);
        naive_errors += hits("naive", one) == is_beside;
    }
    assert_true(naive_errors > 0);
}

// Of conservative and stable, on lines a few roundings from an edge, ahead of the origin or behind.
static void count_false_misses(enum precision precision, double t_min, int count[2]) {
    static struct cases cases;
    struct kernel_choice choice = {
        .count = 2,
        .request = {{.what = (char *)"conservative"}, {.what = (char *)"stable"}},
        .vector_set = vector_set_widest()};
    const struct shape *box = shape_at(SHAPE_box);
    struct pool *pool =
        pool_new(&(struct engine_settings){pipeline_default_settings(choice.vector_set), 1},
                 lineup_of_all(&choice, box, precision));
    struct random random = {.seed = 7};
    for (int batch = 0; batch < 100; batch++) {
        for (cases.count = 0; cases.count < BATCH;) {
            struct ray_case one = {box, precision, {[COLUMN_T_MIN] = t_min, ENDLESS}};
            double t = random_between(&random, 1, 2);
            for (int axis = 0; axis < 3; axis++) {
                double *lo = &one.value[COLUMN_SHAPE + axis];
                lo[0] = precision_round(precision, random_between(&random, -2, -1));
                lo[3] = precision_round(precision, random_between(&random, 1, 2));
                double o = precision_round(precision, random_between(&random, -40, 40));
                double target = axis == 2 ? 0 : lo[0];
                one.value[COLUMN_O + axis] = o;
                one.value[COLUMN_D + axis] =
                    precision_round(precision, (target - o) / (t_min < 0 ? -t : t));
            }
            cases_append(&cases, &one, 1);
        }
        const struct judged_batch *judged = pipeline_judge(pool_pipeline(pool), &cases);
        for (int i = 0; i < 2 * BATCH; i++) {
            count[i % 2] += verdict_outcome(&judged->kernel[i % 2], i / 2) == OUTCOME_FALSE_MISS;
        }
    }
    pool_free(pool, nullptr);
}

TEST(the_conservative_box_misses_no_edge) {
    for (int i = 0; i < 2 * PRECISIONS; i++) {
        int count[2] = {};
        count_false_misses((enum precision)(i / 2), i % 2 ? -100 : 0, count);
        assert_int_equal(count[0], 0);
        assert_true(count[1] > 10);
    }
}

RUN_TESTS(cmocka_unit_test(steps_are_those_of_the_first_form),
          cmocka_unit_test(only_threshold_drops_a_small_triangle),
          cmocka_unit_test(watertight_settles_a_zero_in_doubles),
          cmocka_unit_test(a_ray_in_a_faces_plane_fools_only_the_naive_box),
          cmocka_unit_test(the_conservative_box_misses_no_edge))
