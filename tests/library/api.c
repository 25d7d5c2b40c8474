// What the library answers, and what it refuses.
#include "tests/library/kernels.h"
#include "tests/support/test.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t RAYS = 700;

static rayulp_error error;

static void expect_refusal(rayulp_status status, const char *words) {
    assert_int_equal(status, RAYULP_BAD_ARGUMENT);
    if (strstr(error.message, words) == nullptr) {
        fail_test("'%s' lacks '%s'", error.message, words);
    }
}

TEST(each_outcome_of_one_case) {
    const rayulp_case_f64 through = {{0, 0, 0}, {0, 0, 1}, 0, (double)INFINITY, {0, 0, 5, 1}};
    const rayulp_case_f64 past = {{0, 2, 0}, {0, 0, 1}, 0, (double)INFINITY, {0, 0, 5, 1}};
    const rayulp_case_f64 long_ray = {{0, 0, 0}, {0, 0, 2}, 0, (double)INFINITY, {0, 0, 5, 1}};
    const rayulp_case_f64 cases[] = {long_ray, through, past, past, through, through, through};
    const int hit[] = {1, 7, 0, 1, 0, 1, 1};
    const double t[] = {2, 4 + 0x3p-50, 0, 5, 0, 6, (double)NAN};
    rayulp_verdict verdicts[7];
    assert_int_equal(
        rayulp_judge_f64("sphere", "directions=unit", 7, cases, hit, t, verdicts, &error), 0);
    assert_string_equal(error.message, "");
    const char *const names[] = {"unjudged",   "true_hit",   "true_miss", "false_hit",
                                 "false_miss", "wrong_root", "non_finite"};
    for (int i = 0; i < 7; i++) {
        assert_string_equal(rayulp_outcome_name(verdicts[i].outcome), names[i]);
    }
    assert_true(verdicts[1].ulp == 3 && verdicts[1].truth.t == 4 && isnan(verdicts[2].ulp));
    assert_true(verdicts[2].truth.kind == RAYULP_MISS && verdicts[2].truth.margin == -3);

    rayulp_truth truth;
    assert_int_equal(rayulp_truth_f64("sphere", "faces=back", 1, &through, &truth, nullptr), 0);
    assert_true(truth.kind == RAYULP_HIT && truth.t == 6);
}

static int always_at_one(const rayulp_case_f64 *, double *t, void *) {
    *t = 1;
    return 1;
}

TEST(a_run_counts_what_judging_its_rays_gives) {
    static rayulp_case_f64 cases[RAYS];
    static rayulp_verdict verdicts[RAYS];
    int hit[RAYS];
    double t[RAYS];
    for (size_t i = 0; rayulp_shape_name(i) != nullptr; i++) {
        rayulp_settings settings = {.shape = rayulp_shape_name(i), .rays = RAYS, .seed = 9};
        rayulp_results *results = nullptr;
        assert_int_equal(rayulp_run_f64(&settings, always_at_one, nullptr, &results, &error), 0);
        size_t family = 0;
        for (const rayulp_row *row; (row = rayulp_row_at(results, family)) != nullptr; family++) {
            assert_string_equal(row->family, rayulp_family_name(settings.shape, family));
            assert_int_equal(
                rayulp_generate_f64(settings.shape, row->family, 9, 1, 5, cases, &error), 0);
            assert_int_equal(
                rayulp_generate_f64(settings.shape, row->family, 9, 6, RAYS - 5, cases + 5, &error),
                0);
            for (size_t ray = 0; ray < RAYS; ray++) {
                hit[ray] = always_at_one(&cases[ray], &t[ray], nullptr);
            }
            assert_int_equal(
                rayulp_judge_f64(settings.shape, "", RAYS, cases, hit, t, verdicts, &error), 0);
            uint64_t count[RAYULP_UNJUDGED + 1] = {};
            for (size_t ray = 0; ray < RAYS; ray++) {
                count[verdicts[ray].outcome]++;
            }
            const uint64_t counted[] = {row->true_hit,   row->true_miss,  row->false_hit,
                                        row->false_miss, row->wrong_root, row->non_finite,
                                        row->unjudged};
            assert_memory_equal(count, counted, sizeof count);
        }
        assert_true(family > 5 && rayulp_family_name(settings.shape, family) == nullptr);
        assert_int_equal(rayulp_total(results)->rays, family * RAYS);
        rayulp_free(results);
    }
    assert_string_equal(rayulp_column_name("sphere", 3), "r");
    assert_null(rayulp_column_name("sphere", 4));
}

TEST(the_worst_case_fails_again) {
    rayulp_settings settings = {.shape = "sphere", .contract = "bounds=none", .rays = RAYS};
    rayulp_results *results = nullptr;
    assert_int_equal(rayulp_run_f32(&settings, textbook, nullptr, &results, &error), 0);
    const rayulp_row *total = rayulp_total(results);
    float t = 0;
    int hit = textbook(total->worst_f32, &t, nullptr);
    rayulp_verdict verdict;
    assert_int_equal(
        rayulp_judge_f32("sphere", "", 1, total->worst_f32, &hit, &t, &verdict, &error), 0);
    assert_int_equal(verdict.outcome, RAYULP_FALSE_HIT);
    assert_null(total->worst_f64);
    assert_non_null(strstr(total->summary, total->explain));
    assert_non_null(strstr(total->summary, "takes no t_max, so these families were left out:"));
    rayulp_free(results);
}

TEST(bad_settings_are_refused_with_their_cause) {
    const struct {
        rayulp_settings settings;
        const char *words;
    } bad[] = {
        {{}, "'' is not a shape"},
        {{.shape = "ball"}, "'ball' is not a shape; expected one of sphere, "},
        {{.shape = "sphere", .families = "far,near"}, "'near' is not a family"},
        {{.shape = "sphere", .families = "parallel"}, "not a family for the shape sphere"},
        {{.shape = "sphere", .contract = "front"}, "'front' is not a contract"},
        {{.shape = "sphere", .contract = "bounds=none", .families = "far,segment", .rays = 9},
         "takes no t_max, so it can be given none of the rays of segment"},
        {{.shape = "sphere", .name = "two\nlines"}, "name: "},
        {{.shape = "sphere", .rays = UINT64_MAX}, "rays: "},
        {{.shape = "sphere", .threads = -1}, "threads: "},
        {{.shape = "sphere", .t_min = 2, .t_max = 1}, "t_min <= t_max"},
        {{.shape = "sphere", .t_max = (double)NAN}, "t_min <= t_max"},
        {{.shape = "sphere", .t_min = 1e-60}, "beyond the range of f32"},
        {{.shape = "sphere", .reserved = {0, 1}}, "reserved"},
    };
    rayulp_results *results = (rayulp_results *)&error;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        expect_refusal(rayulp_run_f32(&bad[i].settings, textbook, nullptr, &results, &error),
                       bad[i].words);
        assert_null(results);
    }
    expect_refusal(rayulp_run_f32(nullptr, textbook, nullptr, &results, &error),
                   "settings is NULL");
    expect_refusal(rayulp_run_f32(&bad->settings, nullptr, nullptr, &results, &error),
                   "kernel is NULL");
    expect_refusal(rayulp_write(nullptr, "folder", 0, &error), "results is NULL");
}

TEST(bad_cases_are_refused_with_their_cause) {
    rayulp_case_f32 cases[2] = {{}, {.t_min = 1}};
    rayulp_truth truths[2];
    expect_refusal(rayulp_truth_f32("sphere", "", 2, cases, truths, &error), "cases[1]: ");
    expect_refusal(rayulp_truth_f32("sphere", "", 1, cases, nullptr, &error), "truths is NULL");
    expect_refusal(rayulp_generate_f32("sphere", "far", 1, 0, 2, cases, &error), "from 1");
    expect_refusal(rayulp_generate_f32("sphere", "far", 1, 1, SIZE_MAX, cases, &error), "1e15");
    assert_int_equal(rayulp_truth_f32("sphere", "", 1, cases, truths, &error), RAYULP_OK);
    assert_int_equal(truths->kind, RAYULP_INVALID);
}

// The link sends the library's allocations here.
static _Atomic long allocations_left = -1;
// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage): the linker's names
int __real_posix_memalign(void **memory, size_t alignment, size_t size);
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size);
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
    return allocations_left-- == 0 ? 1 : __real_posix_memalign(memory, alignment, size);
}

// And its waits for the disk, which is full.
int __wrap_fsync(int file);
int __wrap_fsync(int) {
    errno = ENOSPC;
    return -1;
}
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage)

TEST(a_full_disk_is_returned_and_leaves_nothing) {
    rayulp_settings settings = {.shape = "sphere", .rays = 1};
    rayulp_results *results = nullptr;
    assert_int_equal(rayulp_run_f32(&settings, textbook, nullptr, &results, &error), RAYULP_OK);
    char folder[] = "library-test-XXXXXX";
    assert_int_equal(rayulp_write(results, mkdtemp(folder), 0, &error), RAYULP_CANNOT_WRITE);
    assert_non_null(strstr(error.message, "/summary.csv: No space left on device"));
    assert_int_equal(rmdir(folder), 0);
    rayulp_free(results);
}

static bool outlives_each_failed_allocation(void) {
    rayulp_settings settings = {.shape = "sphere", .families = "far", .rays = RAYS, .threads = 2};
    for (long count = 0;; count++) {
        allocations_left = count;
        rayulp_results *results = nullptr;
        rayulp_status status = rayulp_run_f32(&settings, textbook, nullptr, &results, &error);
        if (allocations_left >= 0) {
            return status == RAYULP_OK && count > 20;
        }
        if (status != RAYULP_OUT_OF_MEMORY || results != nullptr) {
            return false;
        }
    }
}

// In a child, since such a call loses memory.
TEST(running_out_of_memory_is_returned) {
    pid_t child = fork();
    if (child == 0) {
        _exit(outlives_each_failed_allocation() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

RUN_TESTS(cmocka_unit_test(each_outcome_of_one_case),
          cmocka_unit_test(a_run_counts_what_judging_its_rays_gives),
          cmocka_unit_test(the_worst_case_fails_again),
          cmocka_unit_test(bad_settings_are_refused_with_their_cause),
          cmocka_unit_test(bad_cases_are_refused_with_their_cause),
          cmocka_unit_test(a_full_disk_is_returned_and_leaves_nothing),
          cmocka_unit_test(running_out_of_memory_is_returned))
