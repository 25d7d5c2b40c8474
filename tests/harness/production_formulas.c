#include "harness/kernels/formula.h"
#include "reports/base/fail.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

static void fill(struct batch *batch, const struct shape *shape, enum precision precision) {
    struct random random = {.seed = 3};
    batch->cases.count = 0;
    for (int row = 0; row < BATCH; row++) {
        struct ray_case one =
            sample_case(&random, (enum sample_kind)(row % SAMPLE_KINDS), shape, precision);
        cases_append(&batch->cases, &one, 1);
    }
    batch_narrow_generic(batch);
}

// Both are builds of one formula.
static void check_rows(const struct formula *formula, const struct formula *by_row,
                       const struct batch *batch) {
    struct answers together;
    struct answers alone;
    formula->solve_batch(batch_columns(batch), &together);
    for (int row = 0; row < BATCH; row++) {
        by_row->solve_row(batch_columns(batch), row, &alone);
        bool is_same_t =
            together.t[row] == alone.t[row] || (isnan(together.t[row]) && isnan(alone.t[row]));
        if (together.hit[row] != alone.hit[row] || (alone.hit[row] && !is_same_t)) {
            struct ray_case one = cases_get(&batch->cases, row);
            fail_test("%s: %s", formula->name, sample_text(&one));
        }
    }
}

// So tables are the same on every machine, and bench's two times are of the same work.
TEST(a_batch_gives_what_its_rows_give_alone) {
    struct batch *batch = allocate(1, sizeof *batch);
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        const struct formula_table *plain = formula_table(precision, VECTOR_GENERIC);
        for (int i = 0; i < plain->count; i++) {
            fill(batch, shape_at(plain->formula[i]->shape), precision);
            for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
                const struct formula *formula = formula_table(precision, set)->formula[i];
                check_rows(formula, formula, batch);
                check_rows(formula, plain->formula[i], batch);
            }
        }
    }
    free(batch);
}

static void check_steps(const char *name, const struct ray_case *one, const double truth[STEPS]) {
    struct trace trace;
    assert_true(formula_trace(name, one, &trace).hit);
    assert_true(trace.count >= 8);
    for (int i = 0; i < trace.count; i++) {
        const struct traced_step *step = &trace.step[i];
        if (!(fabs(step->value[0] - truth[step->step]) <= 1e-4 * fabs(truth[step->step]))) {
            fail_test("%s, step %d: %g, not %g", name, step->step, step->value[0],
                      truth[step->step]);
        }
    }
}

// The formulas rescale or shift the scene, and must name the steps of the scene as it was given.
TEST(steps_have_their_listed_meanings) {
    struct ray_case one = {shape_at(SHAPE_sphere),
                           PRECISION_F32,
                           {4, 1, -7, 0, 0, 4, 0, (double)INFINITY, 1, 1, 1, 5}};
    const double sphere[STEPS] = {3, 16, -32, 48, 3, 256, 16, 48, 1, 3};
    const char *const names[] = {"shifted", "refined", "interval", "compensated"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        check_steps(names[i], &one, sphere);
    }
    struct ray_case tube = {shape_at(SHAPE_cylinder),
                            PRECISION_F32,
                            {4, 1, -7, 0, 0, 4, 0, (double)INFINITY, 1, 1, 1, 0, 2, 0, 5}};
    check_steps("compensated", &tube, (double[STEPS]){3, 64, -128, 192, 3, 4096, 64, 192, 1, 3});
}

RUN_TESTS(cmocka_unit_test(a_batch_gives_what_its_rows_give_alone),
          cmocka_unit_test(steps_have_their_listed_meanings))
