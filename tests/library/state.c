// The library is right in any state of the caller's, runs the callback in it, and leaves it alone.
#include "reference/arithmetic.h"
#include "tests/support/test.h"

#include <fenv.h>
#include <fpu_control.h>
#include <librayulp.h>
#include <math.h>
#include <mpfr.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static void flush_to_zero(void) {
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040); // inputs and results
#else
    fpu_control_t control;
    _FPU_GETCW(control);
    _FPU_SETCW(control | 1U << 24);
#endif
}

static int traps; // that the processor has

static void enter_odd_state(void) {
    fesetenv(FE_DFL_ENV);
    flush_to_zero();
    fesetround(FE_UPWARD);
    feraiseexcept(FE_INEXACT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    traps = fegetexcept();
    mpfr_set_emin(-20);
    mpfr_set_emax(20);
    mpfr_flags_restore(MPFR_FLAGS_ERANGE, MPFR_FLAGS_ALL);
}

static bool is_in_odd_state(void) {
    return fetestexcept(FE_ALL_EXCEPT & ~FE_UNDERFLOW) == FE_INEXACT && fegetround() == FE_UPWARD &&
           fegetexcept() == traps && arithmetic_flushes_subnormals() && mpfr_get_emin() == -20 &&
           mpfr_get_emax() == 20 && mpfr_flags_save() == MPFR_FLAGS_ERANGE;
}

static void leave_odd_state(void) {
    bool is_as_found = fetestexcept(FE_UNDERFLOW) == 0 && is_in_odd_state();
    fesetenv(FE_DFL_ENV);
    mpfr_set_emin(MPFR_EMIN_DEFAULT);
    mpfr_set_emax(MPFR_EMAX_DEFAULT);
    assert_true(is_as_found);
}

// With their subnormals flushed, both rays would touch their spheres.
TEST(a_subnormal_gap_is_still_a_miss) {
    static const rayulp_case_f32 narrow = {
        {-3, 1, 0}, {1, 0, 0}, 0, INFINITY, {0, -0x1p-140F, 0, 1}};
    static const rayulp_case_f64 wide = {
        {-3, 1, 0}, {1, 0, 0}, 0, (double)INFINITY, {0, -0x1p-1060, 0, 1}};
    rayulp_truth truth[2] = {};
    enter_odd_state();
    rayulp_truth_f32("sphere", nullptr, 1, &narrow, &truth[0], nullptr);
    rayulp_truth_f64("sphere", nullptr, 1, &wide, &truth[1], nullptr);
    leave_odd_state();
    assert_int_equal(truth[0].kind, RAYULP_MISS);
    assert_int_equal(truth[1].kind, RAYULP_MISS);
}

struct watch {
    pthread_t caller;
    _Atomic int calls, in_odd_state, elsewhere;
};

// It does no arithmetic, so its answers are the same in any state.
static int watchful(const rayulp_case_f32 *, float *t, void *user) {
    struct watch *watch = user;
    watch->calls++;
    watch->in_odd_state += is_in_odd_state();
    watch->elsewhere += !pthread_equal(pthread_self(), watch->caller);
    *t = 0x1p-140F;
    return 1;
}

static rayulp_results *run_watched(struct watch *watch, int threads) {
    *watch = (struct watch){.caller = pthread_self()};
    rayulp_settings settings = {.shape = "sphere", .rays = 2000, .threads = threads};
    rayulp_results *results = nullptr;
    rayulp_run_f32(&settings, watchful, watch, &results, nullptr);
    return results;
}

static void expect_same_rows(const rayulp_results *one, rayulp_results *other) {
    assert_non_null(other);
    for (size_t i = 0; rayulp_row_at(one, i) != nullptr; i++) {
        assert_string_equal(rayulp_row_at(one, i)->summary, rayulp_row_at(other, i)->summary);
    }
    rayulp_free(other);
}

TEST(the_callback_runs_in_the_callers_state) {
    struct watch watch;
    rayulp_results *plain = run_watched(&watch, 0);
    assert_true(watch.in_odd_state == 0 && watch.elsewhere == 0);
    for (int threads = 1; threads <= 3; threads += 2) {
        enter_odd_state();
        rayulp_results *odd = run_watched(&watch, threads);
        leave_odd_state();
        assert_int_equal(watch.calls, rayulp_total(plain)->rays);
        assert_int_equal(watch.in_odd_state, watch.calls);
        expect_same_rows(plain, odd);
    }
    rayulp_free(plain);
}

// Asks the library from within the library.
static int from_the_oracle(const rayulp_case_f32 *ray, float *t, void *) {
    rayulp_truth truth = {};
    rayulp_truth_f32("sphere", nullptr, 1, ray, &truth, nullptr);
    *t = (float)truth.t;
    return truth.kind == RAYULP_HIT || truth.kind == RAYULP_TANGENT;
}

static void *run_nested(void *) {
    rayulp_settings settings = {
        .shape = "sphere", .families = "grazing,degenerate", .rays = 300, .threads = 2};
    rayulp_results *results = nullptr;
    rayulp_run_f32(&settings, from_the_oracle, nullptr, &results, nullptr);
    return results;
}

TEST(calls_may_overlap_and_nest) {
    pthread_t thread[3];
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pthread_create(&thread[i], nullptr, run_nested, nullptr), 0);
    }
    rayulp_results *own = run_nested(nullptr);
    assert_true(rayulp_total(own)->failures == 0 && rayulp_total(own)->max_ulp <= 0.5);
    for (int i = 0; i < 3; i++) {
        void *other = nullptr;
        pthread_join(thread[i], &other);
        expect_same_rows(own, other);
    }
    rayulp_free(own);
}

RUN_TESTS(cmocka_unit_test(a_subnormal_gap_is_still_a_miss),
          cmocka_unit_test(the_callback_runs_in_the_callers_state),
          cmocka_unit_test(calls_may_overlap_and_nest))
