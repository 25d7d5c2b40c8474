// The truth under each contract, against its definition worked out in rationals.
#include "reference/truth.h"

#include "reference/oracle.h"
#include "tests/support/rational_bounded.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <math.h>

static struct cases cases;
static struct crossing_columns roots;
static struct truths truths;

constexpr int NO_HIT = -1;
constexpr int HIT_AT_START = 2;

static void meet_whole_shape(struct rational_meeting *meeting, const struct ray_case *one) {
    *meeting = (struct rational_meeting){.form_count = 1};
    const struct rational_form *form = meeting->form;
    rational_form_init(meeting->form, one);
    meeting->is_contained = rational_sign_at(form, -INFINITY) == 0;
    for (int which = 0; which < form->root_count; which++) {
        // F' = 2 (a t + h) is -+2 sqrt(D) at the roots, the lower one having the sign of -a.
        int slope = form->root_count == 1
                        ? mpq_sgn(form->h)
                        : mpq_sgn(form->discriminant) * mpq_sgn(form->a) * (which == 0 ? -1 : 1);
        meeting->crossing[meeting->count++] =
            (struct rational_crossing){form, which, slope <= 0, slope >= 0, slope == 0};
    }
}

static int side_of(struct rational_crossing crossing, double t) {
    return rational_compare_root_with(crossing.form, crossing.which, t);
}

static bool starts_inside(const struct ray_case *one, const struct rational_meeting *meeting) {
    double t_min = one->value[COLUMN_T_MIN];
    if (!shape_is_bounded(one->shape)) {
        return rational_sign_at(meeting->form, t_min) < 0;
    }
    return one->shape->kind == KIND_SOLID && meeting->count > 0 &&
           side_of(meeting->crossing[0], t_min) < 0 && side_of(meeting->crossing[1], t_min) > 0;
}

static bool is_touch(const struct ray_case *one, const struct rational_meeting *meeting, int hit) {
    return hit == HIT_AT_START ? shape_is_bounded(one->shape) && meeting->crossing[0].is_touch
                               : meeting->crossing[hit].is_touch;
}

static int expected_hit(const struct ray_case *one, const struct rational_meeting *meeting,
                        struct contract contract, bool takes_touches) {
    if (contract.faces == FACES_SOLID && starts_inside(one, meeting) &&
        (takes_touches || !is_touch(one, meeting, HIT_AT_START))) {
        return HIT_AT_START;
    }
    int slack = contract.closed_ends ? 1 : 0;
    for (int i = 0; i < meeting->count; i++) {
        struct rational_crossing crossing = meeting->crossing[i];
        if (side_of(crossing, one->value[COLUMN_T_MIN]) + slack > 0 &&
            side_of(crossing, one->value[COLUMN_T_MAX]) - slack < 0 &&
            (contract.faces != FACES_FRONT || crossing.faces_front) &&
            (contract.faces != FACES_BACK || crossing.faces_back) &&
            (takes_touches || !crossing.is_touch)) {
            return i;
        }
    }
    return NO_HIT;
}

static enum truth check_row(int row, const struct rational_meeting *meeting,
                            struct contract contract) {
    struct ray_case one = cases_get(&cases, row);
    enum truth expected = TRUTH_INVALID;
    double t = NAN;
    bool is_unjudged = false;
    if (!meeting->is_invalid) {
        int hit = expected_hit(&one, meeting, contract, contract.touch != TOUCH_MISS);
        t = hit == NO_HIT         ? (double)NAN
            : hit == HIT_AT_START ? one.value[COLUMN_T_MIN]
                                  : roots.t[hit][row];
        bool is_zero =
            hit == HIT_AT_START ? t == 0 : hit != NO_HIT && side_of(meeting->crossing[hit], 0) == 0;
        expected = meeting->is_contained          ? TRUTH_CONTAINED
                   : hit == NO_HIT                ? TRUTH_MISS
                   : is_touch(&one, meeting, hit) ? TRUTH_TANGENT
                                                  : TRUTH_HIT;
        double rounded = precision_round(one.precision, t);
        is_unjudged =
            expected == TRUTH_CONTAINED || (!is_zero && (rounded == 0 || isinf(rounded))) ||
            (contract.touch == TOUCH_EITHER && hit != expected_hit(&one, meeting, contract, false));
    }
    if (truth_of(&roots, &truths, row) != expected ||
        !(truths.t[row] == t || (isnan(t) && isnan(truths.t[row]))) ||
        row_set_has(&truths.unjudged, row) != is_unjudged) {
        fail_test("expected %s at %a under %s: %s", truth_name(expected), t,
                  contract_text(contract).text, sample_text(&one));
    }
    return expected;
}

// Returns the truths that came up, as bits.
static unsigned check_batch(enum vector_set set) {
    static struct rational_meeting meeting[BATCH];
    for (int row = 0; row < cases.count; row++) {
        struct ray_case one = cases_get(&cases, row);
        meeting[row] = (struct rational_meeting){.is_invalid = true};
        if (!case_is_invalid(&one)) {
            (shape_is_bounded(one.shape) ? rational_meeting_init : meet_whole_shape)(&meeting[row],
                                                                                     &one);
        }
    }
    unsigned seen = 0;
    for (int i = 0; i < 6 * FACES_KINDS; i++) {
        struct contract contract = {
            .faces = (enum faces)(i / 6), .closed_ends = i % 2 != 0, .touch = (enum touch)(i % 3)};
        (*VECTOR_PICK(truths_find, set))(&cases, &roots, contract, &truths);
        for (int row = 0; row < cases.count; row++) {
            seen |= 1U << check_row(row, &meeting[row], contract);
        }
    }
    for (int row = 0; row < cases.count; row++) {
        rational_meeting_clear(&meeting[row]);
    }
    return seen;
}

TEST(every_contract_on_ties_and_extremes) {
    static const enum sample_kind kinds[] = {SAMPLE_SMALL_INTEGERS, SAMPLE_ROOT_AT_BOUND,
                                             SAMPLE_SMALL_INTEGERS, SAMPLE_SCALED};
    struct oracle_settings settings = oracle_default_settings(vector_set_widest());
    struct oracle *oracle = oracle_new(&settings);
    struct random random = {.seed = 1};
    unsigned seen = 0;
    for (int i = 0; i < CASE_KINDS; i++) {
        for (cases.count = 0; cases.count < BATCH;) {
            struct ray_case one =
                sample_case(&random, kinds[cases.count % 4], shape_at((enum shape_id)(i % SHAPES)),
                            (enum precision)(i / SHAPES));
            cases_append(&cases, &one, 1);
        }
        assert_true(oracle_solve(oracle, &cases, &roots, &(int){}));
        seen |= check_batch(i % 4 == 0 ? VECTOR_GENERIC : vector_set_widest());
    }
    assert_int_equal(seen, (2U << TRUTH_MISS) - 1);
    oracle_free(oracle);
}

TEST(contracts_read_as_they_are_written) {
    struct contract contract = {.faces = FACES_FRONT, .closed_ends = true};
    assert_true(contract_parse("faces=solid", &contract));
    assert_string_equal(contract_text(contract).text, "faces=solid,ends=closed");
    assert_true(contract_parse("ends=open,faces=back", &contract));
    assert_string_equal(contract_text(contract).text, "faces=back,ends=open");
    static const char *const bad[] = {"",     "faces=", "faces=fron", "faces=front,", "ends=opened",
                                      "front"};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        assert_false(contract_parse(bad[i], &contract));
    }
}

RUN_TESTS(cmocka_unit_test(every_contract_on_ties_and_extremes),
          cmocka_unit_test(contracts_read_as_they_are_written))
