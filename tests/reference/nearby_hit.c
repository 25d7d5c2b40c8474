// The search for a moved case with a given hit, against cases that were moved at random.
#include "reference/floor/nearby_hit.h"

#include "reference/floor/floor.h"
#include "reference/typed/typed_truth.h"
#include "reference/ulp.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

constexpr int TRIALS = 600;

static struct ray_case hard_case(struct random *random, int trial) {
    static const enum sample_kind kinds[] = {SAMPLE_SMALL_INTEGERS, SAMPLE_SILHOUETTE,
                                             SAMPLE_SURFACE, SAMPLE_ROOT_AT_BOUND};
    struct ray_case one;
    do {
        one = sample_case(random, kinds[trial / SHAPES % 4],
                          shape_at((enum shape_id)(trial % SHAPES)), PRECISION_F32);
    } while (case_is_invalid(&one));
    return one;
}

static struct contract random_contract(struct random *random) {
    return (struct contract){.faces = (enum faces)random_int(random, 0, FACES_KINDS - 1)};
}

// NaN for a miss. The moved numbers fit an f64 case.
static double hit_once_moved(struct random *random, struct ray_case one, struct contract contract) {
    for (int column = 0; column < shape_case_columns(one.shape); column++) {
        if (!column_is_bound(column) && one.value[column] != 0) {
            one.value[column] +=
                random_between(random, -0.5, 0.5) * ulp_of(PRECISION_F32, one.value[column]);
        }
    }
    one.precision = PRECISION_F64;
    return (double)typed_truth(&one, &(struct typed_numbers){}, contract).t;
}

TEST(the_hit_of_a_moved_case_is_found) {
    struct random random = {.seed = 1};
    int hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct ray_case one = hard_case(&random, trial);
        struct contract contract = random_contract(&random);
        double t = hit_once_moved(&random, one, contract);
        hits += !isnan(t);
        if (!isnan(t) && !nearby_case_hits(&one, contract, 0.5, t, ulp_of(PRECISION_F32, t))) {
            fail_test("%.17g is not found under %s: %s", t, contract_text(contract).text,
                      sample_text(&one));
        }
    }
    assert_true(hits > TRIALS / 4);
}

TEST(a_hit_beyond_the_floor_is_not) {
    struct random random = {.seed = 2};
    int tried = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct ray_case one = hard_case(&random, trial);
        struct contract contract = random_contract(&random);
        struct input_floor floor = exact_floor(&one, contract);
        double t = (double)typed_truth(&one, &(struct typed_numbers){}, contract).t;
        if (!floor.can_flip && floor.shift > 0 && floor.shift < 1e-3 * fabs(t)) {
            t += (trial % 2 == 0 ? 1.1 : -1.1) * floor.shift;
            assert_false(nearby_case_hits(&one, contract, 0.5, t, floor.shift / 100));
            tried++;
        }
    }
    assert_true(tried > TRIALS / 20);
}

// From the surface inward, the hit is at once or on the far side.
TEST(nor_is_one_between_the_crossings) {
    struct ray_case one = {.shape = shape_at(SHAPE_sphere),
                           .value = {0, 0, 1, 0, 0, -1, 0, (double)INFINITY, 0, 0, 0, 1}};
    static const double found[] = {1e-30, 1e-7, 2};
    static const double absent[] = {1e-6, 1, 2.001};
    for (int i = 0; i < 3; i++) {
        assert_true(nearby_case_hits(&one, (struct contract){}, 0.5, found[i], found[i] * 1e-7));
        assert_false(nearby_case_hits(&one, (struct contract){}, 0.5, absent[i], absent[i] * 1e-7));
    }
}

RUN_TESTS(cmocka_unit_test(the_hit_of_a_moved_case_is_found),
          cmocka_unit_test(a_hit_beyond_the_floor_is_not),
          cmocka_unit_test(nor_is_one_between_the_crossings))
