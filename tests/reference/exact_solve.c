// The MPFR oracle against the independent check in rationals.
#include "reference/exact_solve.h"

#include "reference/exact.h"
#include "tests/support/rational_bounded.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : fail_test("not %s: %s", #condition, sample_text(one)))

// The sign of root - (t + ulps 2^exponent).
static int compare_at(const struct rational_form *form, int which, double t, double ulps,
                      int exponent) {
    mpq_t x;
    mpq_t offset;
    mpq_inits(x, offset, nullptr);
    mpq_set_d(x, t);
    mpq_set_d(offset, ulps);
    (exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(offset, offset, (mp_bitcnt_t)abs(exponent));
    mpq_add(x, x, offset);
    int side = rational_compare_root(form, which, x);
    mpq_clears(x, offset, nullptr);
    return side;
}

static int ulp_exponent(double t) {
    return (fabs(t) < DBL_MIN ? DBL_MIN_EXP - 1 : ilogb(t)) - (DBL_MANT_DIG - 1);
}

static void check_rounding(const struct ray_case *one, const struct rational_form *form, int which,
                           double t, double remainder) {
    if (isinf(t)) {
        int side =
            compare_at(form, which, copysign(DBL_MAX, t), copysign(0.5, t), ulp_exponent(DBL_MAX));
        CHECK(t > 0 ? side >= 0 : side <= 0);
        CHECK(remainder == 0);
        return;
    }
    int exponent = ulp_exponent(t);
    int tie = fmod(ldexp(t, -exponent), 2) == 0 ? 1 : 0; // an even t wins a tie
    int below = t > 0 ? ulp_exponent(nextafter(t, 0)) : exponent;
    int above = t < 0 ? ulp_exponent(nextafter(t, 0)) : exponent;
    CHECK(compare_at(form, which, t, -0.5, below) + tie > 0);
    CHECK(compare_at(form, which, t, 0.5, above) - tie < 0);
    if (!precision_is_wide(one->precision)) {
        CHECK(remainder == 0);
        return;
    }
    CHECK(fmod(remainder, 0x1p-11) == 0);
    tie = fmod(remainder, 0x1p-10) == 0 ? 1 : 0;
    CHECK(compare_at(form, which, t, remainder - 0x1p-12, exponent) + tie > 0);
    CHECK(compare_at(form, which, t, remainder + 0x1p-12, exponent) - tie < 0);
}

// Where a root lies, which was rounded to t.
static uint64_t expected_place(const struct ray_case *one, const struct rational_form *form,
                               int which, double t) {
    int to_min = rational_compare_root_with(form, which, one->value[COLUMN_T_MIN]);
    int to_max = rational_compare_root_with(form, which, one->value[COLUMN_T_MAX]);
    uint64_t own = CROSSING_EXISTS | (to_min > 0 ? CROSSING_ABOVE_MIN : 0U) |
                   (to_min == 0 ? CROSSING_AT_MIN : 0U) | (to_max < 0 ? CROSSING_BELOW_MAX : 0U) |
                   (to_max == 0 ? CROSSING_AT_MAX : 0U) |
                   (rational_compare_root_with(form, which, 0) == 0 ? CROSSING_IS_ZERO : 0U);
    double fraction = fabs(frexp(t, &(int){}));
    if (isnormal(t) && (fraction == 0.5 || fraction == 1 - 0x1p-25)) {
        int outward = rational_compare_root_with(form, which, t) * (t > 0 ? 1 : -1);
        own |= outward < 0 ? CROSSING_IS_NEARER : outward > 0 ? CROSSING_IS_FURTHER : 0U;
    }
    return own;
}

static uint64_t expected_flags(const struct ray_case *one, const struct rational_form *form,
                               const double *t) {
    int at_start = rational_sign_at(form, -INFINITY);
    uint64_t flags =
        (at_start < 0 ? LINE_STARTS_INSIDE : 0U) | (at_start == 0 ? LINE_IS_CONTAINED : 0U);
    for (int which = 0; which < form->root_count; which++) {
        // F' = 2 (a t + h) is -+2 sqrt(D) at the roots, the lower one having the sign of -a.
        int trend = form->root_count == 1 ? mpq_sgn(form->h) : mpq_sgn(form->a) * (2 * which - 1);
        bool is_touch = form->root_count == 2 && mpq_sgn(form->discriminant) == 0;
        uint64_t own = (trend < 0 || is_touch ? CROSSING_FACES_FRONT : 0U) |
                       (trend > 0 || is_touch ? CROSSING_FACES_BACK : 0U) |
                       (is_touch ? CROSSING_IS_TOUCH : 0U) |
                       (trend < 0 ? CROSSING_LEADS_INSIDE : 0U);
        flags |= (own | expected_place(one, form, which, t[which]))
                 << (which * CROSSING_FLAG_SHIFT);
    }
    return flags;
}

// The sign of |margin| - x.
static int compare_margin(const struct ray_case *one, const struct rational_form *form, double x) {
    mpq_t size;
    mpq_t limit;
    mpq_inits(size, limit, nullptr);
    mpq_div(size, form->margin_top, form->margin_bottom);
    mpq_abs(size, size);
    mpq_set_d(limit, x);
    if (one->shape->margin == MARGIN_COSINE) {
        mpq_mul(limit, limit, limit);
    }
    int side = mpq_cmp(size, limit);
    mpq_clears(size, limit, nullptr);
    return side;
}

static void check_margin(const struct ray_case *one, const struct rational_form *form,
                         double margin) {
    CHECK((mpq_sgn(form->margin_bottom) == 0) == !!isnan(margin));
    if (isnan(margin)) {
        return;
    }
    CHECK((margin > 0) - (margin < 0) == mpq_sgn(form->margin_top));
    double size = fabs(margin);
    if (size > DBL_MIN) {
        CHECK(compare_margin(one, form, size) >= 0);
    }
    double next = size > 0 ? size + ldexp(1, ilogb(size) - MARGIN_BITS + 1) : DBL_MIN;
    CHECK(isinf(next) || compare_margin(one, form, next) < 0);
}

static bool has_only_finite_inputs(const struct ray_case *one) {
    double sum = 0;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        sum += column == COLUMN_T_MIN || column == COLUMN_T_MAX ? 0 : 0 * one->value[column];
    }
    return sum == 0;
}

static bool is_zero_group(const struct ray_case *one, const char *first_name) {
    int column = shape_find_case_column(one->shape, first_name);
    return column >= 0 && one->value[column] == 0 && one->value[column + 1] == 0 &&
           one->value[column + 2] == 0;
}

static void check_outline_margin(const struct ray_case *one, const struct rational_meeting *meeting,
                                 double margin) {
    struct rational_form ratio;
    mpq_inits(ratio.margin_top, ratio.margin_bottom, nullptr);
    mpq_set_si(ratio.margin_bottom, 1, 1);
    if (rational_outline_margin(meeting, one, ratio.margin_top)) {
        check_margin(one, &ratio, margin);
    }
    mpq_clears(ratio.margin_top, ratio.margin_bottom, nullptr);
    bool meets = meeting->count > 0 || meeting->is_contained;
    CHECK(isnan(margin) || (margin >= 0) == meets);
    CHECK(margin != 0 || meeting->is_contained || meeting->crossing[0].is_touch ||
          meeting->crossing[1].is_touch);
}

static void check_bounded(const struct ray_case *one, const struct crossings *found) {
    struct rational_meeting meeting;
    rational_meeting_init(&meeting, one);
    bool is_solid = one->shape->kind == KIND_SOLID;
    uint64_t flags = (meeting.is_invalid ? LINE_IS_INVALID : 0U) |
                     (meeting.is_contained ? LINE_IS_CONTAINED : 0U) |
                     (is_solid && meeting.crossing[0].is_touch ? LINE_ONLY_TOUCHES : 0U);
    CHECK(!isnan(found->t[0]) + !isnan(found->t[1]) == meeting.count);
    for (int i = 0; i < meeting.count; i++) {
        struct rational_crossing crossing = meeting.crossing[i];
        check_rounding(one, crossing.form, crossing.which, found->t[i], found->remainder[i]);
        uint64_t own = (crossing.faces_front ? CROSSING_FACES_FRONT : 0U) |
                       (crossing.faces_back ? CROSSING_FACES_BACK : 0U) |
                       (crossing.is_touch ? CROSSING_IS_TOUCH : 0U) |
                       (is_solid && i == 0 ? CROSSING_LEADS_INSIDE : 0U);
        flags |= (own | expected_place(one, crossing.form, crossing.which, found->t[i]))
                 << (i * CROSSING_FLAG_SHIFT);
    }
    CHECK(found->flags == flags);
    if (!meeting.is_invalid) {
        check_outline_margin(one, &meeting, found->margin);
    }
    rational_meeting_clear(&meeting);
}

static uint64_t check_case(struct exact_pool *pool, const struct ray_case *one) {
    struct crossings roots = exact_solve(pool, one);
    if (!has_only_finite_inputs(one) || is_zero_group(one, "dx") || is_zero_group(one, "nx") ||
        is_zero_group(one, "ux")) {
        CHECK(roots.flags == LINE_IS_INVALID && isnan(roots.t[0]) && isnan(roots.margin));
        return roots.flags;
    }
    if (shape_is_bounded(one->shape)) {
        check_bounded(one, &roots);
        return roots.flags;
    }
    struct rational_form form;
    rational_form_init(&form, one);
    CHECK(roots.flags == expected_flags(one, &form, roots.t));
    for (int which = 0; which < 2; which++) {
        CHECK(!isnan(roots.t[which]) == (which < form.root_count));
        if (which < form.root_count) {
            check_rounding(one, &form, which, roots.t[which], roots.remainder[which]);
        }
    }
    check_margin(one, &form, roots.margin);
    rational_form_clear(&form);
    return roots.flags;
}

// Returns every flag that came up.
static uint64_t check_samples(enum sample_kind kind, int count) {
    struct exact_pool *pool = exact_pool_new();
    struct random random = {.seed = kind};
    uint64_t seen = 0;
    for (int i = 0; i < count * CASE_KINDS; i++) {
        // The numbers of a bounded shape run to 50,000 bits here.
        if (kind == SAMPLE_RAW_BITS && shape_is_bounded(shape_at((enum shape_id)(i % SHAPES))) &&
            i >= 8 * CASE_KINDS) {
            continue;
        }
        struct ray_case one = sample_case(&random, kind, shape_at((enum shape_id)(i % SHAPES)),
                                          (enum precision)(i / SHAPES % PRECISIONS));
        seen |= check_case(pool, &one);
    }
    exact_pool_free(pool);
    return seen;
}

TEST(small_integers_bring_up_every_tie) {
    uint64_t each = 2 * CROSSING_LEADS_INSIDE - 1;
    assert_int_equal(check_samples(SAMPLE_SMALL_INTEGERS, 1500),
                     each | each << CROSSING_FLAG_SHIFT | LINE_IS_INVALID | LINE_IS_CONTAINED |
                         LINE_STARTS_INSIDE | LINE_ONLY_TOUCHES);
}

TEST(ties_moved_by_one_ulp) {
    check_samples(SAMPLE_NUDGED, 500);
}

TEST(silhouettes_and_surfaces_by_bisection) {
    check_samples(SAMPLE_SILHOUETTE, 60);
    check_samples(SAMPLE_SURFACE, 60);
}

TEST(roots_beside_powers_of_two) {
    const uint64_t both = CROSSING_IS_NEARER | CROSSING_IS_FURTHER;
    assert_int_equal(check_samples(SAMPLE_NEARLY_SHORT, 300) & both, both);
}

TEST(roots_at_the_bounds) {
    check_samples(SAMPLE_ROOT_AT_BOUND, 300);
}

TEST(extreme_exponents) {
    check_samples(SAMPLE_SCALED, 200);
    check_samples(SAMPLE_RAW_BITS, 40);
}

// A ray along z from -1 to a sphere whose near side is at `offset`: the root is 1 + offset.
static struct crossings solve_with_root_past_one(double offset) {
    struct ray_case one = {shape_at(SHAPE_sphere),
                           PRECISION_F64,
                           {0, 0, -1, 0, 0, 1, 0, INFINITY, 0, 0, 2 * offset, offset}};
    struct exact_pool *pool = exact_pool_new();
    check_case(pool, &one);
    struct crossings roots = exact_solve(pool, &one);
    exact_pool_free(pool);
    return roots;
}

TEST(ties_in_rounding_go_to_even) {
    assert_true(solve_with_root_past_one(0x1p-53).t[0] == 1);
    assert_true(solve_with_root_past_one(0x1p-53).remainder[0] == 0.5);
    assert_true(solve_with_root_past_one(0x3p-53).t[0] == 1 + 0x1p-51);
    assert_true(solve_with_root_past_one(0x1.0000000000001p-53).t[0] == 1 + 0x1p-52);
    assert_true(solve_with_root_past_one(0x1p-64).remainder[0] == 0);
    assert_true(solve_with_root_past_one(0x1.0000000000001p-64).remainder[0] == 0x1p-11);
    assert_true(solve_with_root_past_one(0x3p-64).remainder[0] == 0x1p-10);
}

RUN_TESTS(cmocka_unit_test(small_integers_bring_up_every_tie),
          cmocka_unit_test(ties_moved_by_one_ulp),
          cmocka_unit_test(silhouettes_and_surfaces_by_bisection),
          cmocka_unit_test(roots_at_the_bounds), cmocka_unit_test(roots_beside_powers_of_two),
          cmocka_unit_test(extreme_exponents), cmocka_unit_test(ties_in_rounding_go_to_even))
