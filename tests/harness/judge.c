// Outcomes and errors, for answers chosen to lie on each side of every rule.
#include "harness/engine/pipeline.h"
#include "tests/support/test.h"

#include <math.h>

static struct answer given;

struct verdict {
    enum outcome outcome;
    double ulp;
};

static void fill(void *context, struct batch *batch) {
    struct ray_case **one = context;
    if (*one != nullptr) {
        cases_append(&batch->cases, *one, 1);
        batch->given[0] = &given;
        *one = nullptr;
    }
}

static struct verdict found;

static void take(void *, const struct judged_batch *judged) {
    found = (struct verdict){verdict_outcome(judged->kernel, 0), verdict_ulp(judged->kernel, 0)};
}

static void expect(struct ray_case one, const char *contract, bool hit, double t,
                   enum outcome outcome, double ulp) {
    for (enum vector_set set = 0; set <= vector_set_widest(); set++) {
        struct kernel_choice choice = {.count = 1,
                                       .request = {{.what = (char *)"given", .contract = contract}},
                                       .result_count = 1,
                                       .result = {"given"},
                                       .vector_set = set};
        struct lineup *lineup = lineup_new(&choice, one.shape, one.precision);
        struct pipeline_settings settings = pipeline_default_settings(set);
        struct pipeline *pipeline = pipeline_new(&settings, lineup);
        given = (struct answer){hit, t};
        pipeline_stream(pipeline, (struct stream){fill, take, &(struct ray_case *){&one}});
        pipeline_free(pipeline);
        lineup_free(lineup);
        if (found.outcome != outcome || !(found.ulp == ulp || (isnan(ulp) && isnan(found.ulp)))) {
            fail_test("t = %a: expected %s at %a ulp, got %s at %a", t, outcome_name(outcome), ulp,
                      outcome_name(found.outcome), found.ulp);
        }
    }
}

// Along z from the origin, with roots at centre - r and centre + r, over the speed.
static struct ray_case sphere(enum precision precision, double centre, double r, double speed) {
    return (struct ray_case){
        shape_at(SHAPE_sphere), precision, {0, 0, 0, 0, 0, speed, 0, INFINITY, 0, 0, centre, r}};
}

TEST(hits_and_misses) {
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        struct ray_case ahead = sphere(precision, 5, 1, 1);
        struct ray_case behind = sphere(precision, -5, 1, 1);
        expect(ahead, nullptr, true, 4, OUTCOME_TRUE_HIT, 0);
        expect(ahead, nullptr, false, 4, OUTCOME_FALSE_MISS, NAN);
        expect(ahead, nullptr, true, NAN, OUTCOME_NON_FINITE, NAN);
        expect(behind, nullptr, true, -INFINITY, OUTCOME_NON_FINITE, NAN);
        expect(behind, nullptr, true, -4, OUTCOME_FALSE_HIT, NAN);
        expect(behind, nullptr, false, NAN, OUTCOME_TRUE_MISS, NAN);
        expect(sphere(precision, NAN, 1, 1), nullptr, true, 4, OUTCOME_FALSE_HIT, NAN);
    }
}

TEST(the_error_is_in_ulps_of_the_true_root) {
    expect(sphere(PRECISION_F32, 5, 1, 1), nullptr, true, 4 - 0x1p-22, OUTCOME_TRUE_HIT, 0.5);
    expect(sphere(PRECISION_F32, 5, 1, 1), nullptr, true, 4 + 0x3p-21, OUTCOME_TRUE_HIT, 3);
    expect(sphere(PRECISION_F32, 0x3p-149, 0x1p-149, 1), nullptr, true, 0, OUTCOME_TRUE_HIT, 2);
    // 4/3 lies 683/2048 ulp above the nearest double.
    expect(sphere(PRECISION_F64, 5, 1, 3), nullptr, true, 4.0 / 3, OUTCOME_TRUE_HIT, 683.0 / 2048);
    expect(sphere(PRECISION_F64, 5, 1, 3), nullptr, true, 4.0 / 3 + 0x1p-52, OUTCOME_TRUE_HIT,
           1365.0 / 2048);
    expect(sphere(PRECISION_F64, 0x3p-1074, 0x1p-1074, 1), nullptr, true, 0x3p-1074,
           OUTCOME_TRUE_HIT, 1);
    expect(sphere(PRECISION_F64, 0x1.4p1023, 0x1p1021, 1), nullptr, true, -0x1p1023,
           OUTCOME_TRUE_HIT, 0x1p53);
}

TEST(a_wrong_root_is_near_the_other_and_far_from_the_true_one) {
    struct ray_case ahead = sphere(PRECISION_F32, 5, 1, 1);
    expect(ahead, nullptr, true, 6, OUTCOME_WRONG_ROOT, 0x1p22);
    expect(ahead, nullptr, true, 5.5, OUTCOME_TRUE_HIT, 0x3p20);
    expect(ahead, nullptr, true, 5.5 + 0x1p-21, OUTCOME_WRONG_ROOT, 0x3p20 + 1);
    expect(sphere(PRECISION_F32, 0, 1, 1), nullptr, true, -1, OUTCOME_WRONG_ROOT, 0x1p24);
    expect(sphere(PRECISION_F32, 1.5, 0x1p-20, 1), nullptr, true, 1.5 + 0x1p-20, OUTCOME_TRUE_HIT,
           16);
    expect(sphere(PRECISION_F32, 1.5, 0x1p-20, 1), nullptr, true, 1.5 + 0x9p-23, OUTCOME_WRONG_ROOT,
           17);
    expect(sphere(PRECISION_F64, 0x40p-1074, 0x10p-1074, 1), nullptr, true, 0x49p-1074,
           OUTCOME_WRONG_ROOT, 25);
    expect(sphere(PRECISION_F64, 0x40p-1074, 0x10p-1074, 1), nullptr, true, 0x48p-1074,
           OUTCOME_TRUE_HIT, 24);
}

TEST(a_root_beyond_the_precision_is_unjudged) {
    expect(sphere(PRECISION_F32, 0x1p127, 1, 0.25), nullptr, true, INFINITY, OUTCOME_UNJUDGED, NAN);
    expect(sphere(PRECISION_F32, 0, 0x1p-149, 2), nullptr, false, 0, OUTCOME_UNJUDGED, NAN);
    expect(sphere(PRECISION_F64, 0, 0x1p-1074, 8), nullptr, true, 0, OUTCOME_UNJUDGED, NAN);
    expect(sphere(PRECISION_F64, 1, 1, 1), "ends=closed", true, 0, OUTCOME_TRUE_HIT, 0);
}

// Along z, with its root at (p - o) / speed.
static struct ray_case plane(enum precision precision, double o, double p, double speed) {
    return (struct ray_case){
        shape_at(SHAPE_plane), precision, {0, 0, o, 0, 0, speed, 0, INFINITY, 0, 0, p, 0, 0, 1}};
}

TEST(the_ulp_and_the_range_go_by_the_exact_root) {
    expect(plane(PRECISION_F64, 0x1p-55, 1, 1), nullptr, true, 1 - 0xap-53, OUTCOME_TRUE_HIT, 9.75);
    expect(plane(PRECISION_F64, -0x1p-55, 1, 1), nullptr, true, 1 - 0xap-53, OUTCOME_TRUE_HIT,
           5.125);
    expect(plane(PRECISION_F64, 0x1p-200, 1, 1), nullptr, true, 1 - 0xap-53, OUTCOME_TRUE_HIT, 10);
    expect(plane(PRECISION_F32, 0x1p-60, 1, 1), nullptr, true, 1 - 0xap-24, OUTCOME_TRUE_HIT, 10);
    expect(plane(PRECISION_F32, 0, 1, 1), nullptr, true, 1 - 0xap-24, OUTCOME_TRUE_HIT, 5);
    // Half the least subnormal rounds to zero, and anything more does not.
    expect(plane(PRECISION_F32, 0, 0x1p-50, 0x1p100), nullptr, false, 0, OUTCOME_UNJUDGED, NAN);
    expect(plane(PRECISION_F32, -0x1p-110, 0x1p-50, 0x1p100), nullptr, false, 0, OUTCOME_FALSE_MISS,
           NAN);
    // Likewise for the tie between the largest float and infinity.
    struct ray_case huge = plane(PRECISION_F32, 0x1p102, 0x1p127, 0.5);
    expect(huge, nullptr, false, 0, OUTCOME_UNJUDGED, NAN);
    huge.value[COLUMN_O] = huge.value[COLUMN_SHAPE + 3] = 1;
    expect(huge, nullptr, false, 0, OUTCOME_FALSE_MISS, NAN);
}

TEST(a_kernel_is_judged_under_its_own_contract) {
    struct ray_case within = sphere(PRECISION_F32, 0, 1, 1);
    expect(within, "faces=front", false, 0, OUTCOME_TRUE_MISS, NAN);
    expect(within, "faces=solid", true, 0, OUTCOME_TRUE_HIT, 0);
    expect(within, "faces=solid", true, 1, OUTCOME_WRONG_ROOT, 0x1p149);
    // Inside a cone for good: both roots, -4 and -4/3, are behind.
    struct ray_case cone = {shape_at(SHAPE_cone),
                            PRECISION_F32,
                            {0, 0, 2, 0.5, 0, 1, 0, INFINITY, 0, 0, 0, 0, 0, 1, 1}};
    expect(cone, "faces=solid", true, -1.25, OUTCOME_TRUE_HIT, 0x1.4p149);
    expect(sphere(PRECISION_F32, 5, 1, 1), "faces=back", true, 6, OUTCOME_TRUE_HIT, 0);
}

RUN_TESTS(cmocka_unit_test(hits_and_misses),
          cmocka_unit_test(the_error_is_in_ulps_of_the_true_root),
          cmocka_unit_test(a_wrong_root_is_near_the_other_and_far_from_the_true_one),
          cmocka_unit_test(a_root_beyond_the_precision_is_unjudged),
          cmocka_unit_test(the_ulp_and_the_range_go_by_the_exact_root),
          cmocka_unit_test(a_kernel_is_judged_under_its_own_contract))
