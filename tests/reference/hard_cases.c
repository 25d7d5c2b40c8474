// The cases in tests/cases, replayed with their axes permuted, mirrored and scaled.
#include "harness/rays/case_file.h"
#include "reference/oracle.h"
#include "reference/truth.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdlib.h>

static struct cases cases;
static struct crossing_columns roots;
static struct truths truths;

static struct ray_case transformed(const struct ray_case *one, int turn, int mirror, double scale) {
    struct ray_case moved = *one;
    if (one->shape->id == SHAPE_clipped_quadric) { // a polynomial would need its own rule
        turn = mirror = 0;
    }
    for (int first = 0; first < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, first);
        for (int i = 0; i < group.count; i++) {
            double factor = pow(scale, shape_case_column(one->shape, first + i)->length_power);
            double sign = group.count == 3 && (mirror >> i & 1) != 0 ? -1 : 1;
            moved.value[first + (i + turn) % group.count] = sign * factor * one->value[first + i];
        }
        first += group.count;
    }
    sample_order_corners(&moved);
    return moved;
}

static void replay(struct oracle *oracle, const struct ray_case *one, const char *want_truth,
                   double want_t) {
    static const double scales[] = {1, 2, 0x1p40};
    cases.count = 0;
    for (int i = 0; i < 3 * 8 * 3; i++) {
        struct ray_case moved = transformed(one, i / 3 % 3, i / 9, scales[i % 3]);
        cases_append(&cases, &moved, 1);
    }
    assert_true(oracle_solve(oracle, &cases, &roots, &(int){}));
    truths_find_generic(&cases, &roots, (struct contract){}, &truths);
    for (int row = 0; row < cases.count; row++) {
        bool has_right_t =
            isnan(want_t) ? isnan(truths.t[row]) : truths.t[row] == want_t * scales[row % 3];
        if (strcmp(truth_name(truth_of(&roots, &truths, row)), want_truth) != 0 || !has_right_t) {
            struct ray_case moved = cases_get(&cases, row);
            fail_test("expected %s: %s", want_truth, sample_text(&moved));
        }
    }
}

static int replay_file(struct oracle *oracle, const char *path) {
    struct case_file *file = case_file_open(path, &(struct case_defaults){});
    int truth = sheet_need_column(file->sheet, "want_truth");
    int t = sheet_need_column(file->sheet, "want_t");
    int count = 0;
    for (const struct sheet_row *row; (row = sheet_next_row(file->sheet)) != nullptr; count++) {
        struct ray_case one = {};
        case_file_read_row(file, row, &one, nullptr);
        replay(oracle, &one, sheet_text(row, truth),
               sheet_is_empty(row, t) ? (double)NAN : sheet_number(row, t, PRECISION_F64));
    }
    case_file_close(file);
    return count;
}

TEST(both_oracles_give_what_each_case_wants) {
    char *pattern = string_format("%s/tests/cases/*.csv", getenv("RAYULP_SOURCE"));
    glob_t files;
    assert_int_equal(glob(pattern, 0, nullptr, &files), 0);
    for (int mpfr_only = 0; mpfr_only < 2; mpfr_only++) {
        struct oracle_settings settings = oracle_default_settings(vector_set_widest());
        settings.mpfr_only = mpfr_only;
        struct oracle *oracle = oracle_new(&settings);
        for (size_t i = 0; i < files.gl_pathc; i++) {
            assert_true(replay_file(oracle, files.gl_pathv[i]) > 0);
        }
        oracle_free(oracle);
    }
    globfree(&files);
    free(pattern);
}

RUN_TESTS(cmocka_unit_test(both_oracles_give_what_each_case_wants))
