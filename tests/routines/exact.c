#include "reference/exact.h"
#include "harness/routines/rayulp.h"
#include "reference/exact_solve.h"
#include "reference/ulp.h"
#include "tests/routines/ties.h"
#include "tests/support/test.h"

#ifndef CASES_OF_EACH_KIND
#define CASES_OF_EACH_KIND 10000
#endif

// The routine, and each of its stages as if it came first.
enum stage { ROUTINE, QUICK_FILTER, CAREFUL_FILTER, FALLBACK, STAGES };

static const float origin[3] = {0, 0, 0};

static int call_routine(enum shape_id shape, const float *x, float *t) {
    const float *d = &x[COLUMN_D];
    const float *own = &x[COLUMN_SHAPE];
    float t_min = x[COLUMN_T_MIN];
    float t_max = x[COLUMN_T_MAX];
    return shape == SHAPE_sphere  ? rayulp_sphere_exact_f32(x, d, own, own[3], t_min, t_max, t)
           : shape == SHAPE_plane ? rayulp_plane_exact_f32(x, d, own, &own[3], t_min, t_max, t)
                                  : rayulp_plane_eq_exact_f32(x, d, own, own[3], t_min, t_max, t);
}

static rayulp_answer call_stage(enum stage stage, const struct ray_case *one) {
    float x[MAX_COLUMNS];
    for (int column = 0; column < MAX_COLUMNS; column++) {
        x[column] = (float)one->value[column];
    }
    if (stage == ROUTINE) {
        rayulp_answer answer = {.is_sure = 1};
        answer.is_hit = call_routine(one->shape->id, x, &answer.t);
        return answer;
    }
    const float *d = &x[COLUMN_D];
    const float *own = &x[COLUMN_SHAPE];
    float t_min = x[COLUMN_T_MIN];
    float t_max = x[COLUMN_T_MAX];
    int is_careful = stage == CAREFUL_FILTER;
    if (one->shape->id == SHAPE_sphere) {
        return stage == FALLBACK
                   ? rayulp_sphere_fallback(x, d, own, own[3], t_min, t_max)
                   : rayulp_sphere_filter(is_careful, x, d, own, own[3], t_min, t_max);
    }
    bool has_point = one->shape->id == SHAPE_plane;
    const float *p = has_point ? own : origin;
    const float *n = has_point ? &own[3] : own;
    float w = has_point ? 0 : own[3];
    return stage == FALLBACK ? rayulp_plane_fallback(x, d, p, n, w, t_min, t_max)
                             : rayulp_plane_filter(is_careful, x, d, p, n, w, t_min, t_max);
}

// Held to the range of floats, as the routines promise; NaN for a miss.
static double true_t(struct exact_pool *pool, const struct ray_case *one) {
    const uint64_t within = CROSSING_ABOVE_MIN | CROSSING_BELOW_MAX;
    struct crossings roots = exact_solve(pool, one);
    for (int which = 0; which < 2; which++) {
        if ((roots.flags >> which * CROSSING_FLAG_SHIFT & within) == within) {
            return fmax(fmin(roots.t[which], (double)FLT_MAX), -(double)FLT_MAX);
        }
    }
    return (double)NAN;
}

static bool is_right(rayulp_answer answer, double t) {
    return answer.is_hit ? fabs((double)answer.t - t) < 0.9 * ulp_of(PRECISION_F32, t) : isnan(t);
}

static void check_shape(enum shape_id id) {
    struct exact_pool *pool = exact_pool_new();
    struct random random = {.seed = 1};
    int unsure[STAGES] = {};
    for (int i = 0; i < CASES_OF_EACH_KIND * SAMPLE_KINDS; i++) {
        struct ray_case one = tie_case(&random, (enum sample_kind)(i % SAMPLE_KINDS), shape_at(id));
        double t = true_t(pool, &one);
        for (enum stage stage = 0; stage < STAGES; stage++) {
            rayulp_answer answer = call_stage(stage, &one);
            unsure[stage] += !answer.is_sure;
            if (answer.is_sure && !is_right(answer, t)) {
                fail_test("stage %d: hit %d at %a, not %a: %s", stage, answer.is_hit,
                          (double)answer.t, t, sample_text(&one));
            }
        }
    }
    // Every stage has cases of its own.
    assert_true(unsure[QUICK_FILTER] > unsure[CAREFUL_FILTER]);
    assert_true(unsure[CAREFUL_FILTER] > CASES_OF_EACH_KIND / 10);
    assert_int_equal(unsure[FALLBACK], 0);
    exact_pool_free(pool);
}

TEST(sphere_agrees_with_the_oracle) {
    check_shape(SHAPE_sphere);
}

TEST(plane_agrees_with_the_oracle) {
    check_shape(SHAPE_plane);
}

TEST(plane_eq_agrees_with_the_oracle) {
    check_shape(SHAPE_plane_eq);
}

TEST(a_root_beyond_the_floats_is_still_a_hit) {
    const float slow[3] = {0x1p-100F, 0, 0};
    const float fast[3] = {0x1p100F, 0, 0};
    float t = 1;
    assert_true(rayulp_sphere_exact_f32(origin, slow, origin, 0x1p100F, 0, INFINITY, &t));
    assert_true(t == FLT_MAX);
    assert_true(rayulp_sphere_exact_f32(origin, slow, origin, 0x1p100F, -INFINITY, 0, &t));
    assert_true(t == -FLT_MAX);
    assert_false(rayulp_sphere_exact_f32(origin, slow, origin, 0x1p100F, 0, FLT_MAX, &t));
    assert_true(rayulp_sphere_exact_f32(origin, fast, origin, 0x1p-100F, 0, INFINITY, &t));
    assert_true(t == 0);
}

TEST(a_hit_may_round_to_its_bound) {
    const float along_x[3] = {1, 0, 0};
    const float behind[3] = {-0x1p-140F, 0, 0};
    float t = 0;
    assert_true(rayulp_sphere_exact_f32(behind, along_x, origin, 1, 1, INFINITY, &t));
    assert_true(t == 1);
    assert_false(rayulp_sphere_exact_f32(behind, along_x, origin, 1, 0, 1, &t));
    assert_false(rayulp_sphere_exact_f32(origin, along_x, origin, 1, 1, INFINITY, &t));
}

TEST(a_miss_leaves_t_alone) {
    const float along_x[3] = {1, 0, 0};
    float t = 7;
    assert_false(rayulp_sphere_exact_f32(origin, along_x, origin, 2, 0, 1, &t));
    assert_false(rayulp_sphere_exact_f32(origin, along_x, origin, 2, NAN, 9, &t));
    assert_false(rayulp_sphere_exact_f32(origin, along_x, origin, 2, 0, NAN, &t));
    assert_false(rayulp_sphere_exact_f32(origin, along_x, origin, INFINITY, 0, INFINITY, &t));
    assert_false(rayulp_plane_eq_exact_f32(origin, along_x, along_x, -2, 0, 1, &t));
    assert_false(rayulp_sphere_compensated_f32(origin, along_x, origin, 2, 0, 1, &t));
    assert_true(t == 7);
}

RUN_TESTS(cmocka_unit_test(sphere_agrees_with_the_oracle),
          cmocka_unit_test(plane_agrees_with_the_oracle),
          cmocka_unit_test(plane_eq_agrees_with_the_oracle),
          cmocka_unit_test(a_root_beyond_the_floats_is_still_a_hit),
          cmocka_unit_test(a_hit_may_round_to_its_bound), cmocka_unit_test(a_miss_leaves_t_alone))
