// The truth under each contract, against its definition worked out in rationals.
#include "reference/truth.h"

#include "reference/oracle.h"
#include "tests/support/rational.h"
#include "tests/support/samples.h"
#include "tests/support/test.h"

#include <math.h>

static struct cases cases;
static struct crossing_columns roots;
static struct truths truths;

constexpr int NO_HIT = -1;
constexpr int HIT_AT_START = 2;

static bool is_wanted(const struct ray_case *one, const struct rational_form *form, int which,
                      struct contract contract) {
    int slack = contract.closed_ends ? 1 : 0;
    // F' = 2 (a t + h) is -+2 sqrt(D) at the roots, the lower one having the sign of -a.
    int slope = form->root_count == 1
                    ? mpq_sgn(form->h)
                    : mpq_sgn(form->discriminant) * mpq_sgn(form->a) * (which == 0 ? -1 : 1);
    return rational_compare_root_with(form, which, one->value[COLUMN_T_MIN]) + slack > 0 &&
           rational_compare_root_with(form, which, one->value[COLUMN_T_MAX]) - slack < 0 &&
           !(contract.faces == FACES_FRONT && slope > 0) &&
           !(contract.faces == FACES_BACK && slope < 0);
}

static int expected_hit(const struct ray_case *one, const struct rational_form *form,
                        struct contract contract) {
    if (contract.faces == FACES_SOLID && rational_sign_at(form, one->value[COLUMN_T_MIN]) < 0) {
        return HIT_AT_START;
    }
    for (int which = 0; which < form->root_count; which++) {
        if (is_wanted(one, form, which, contract)) {
            return which;
        }
    }
    return NO_HIT;
}

static enum truth check_row(int row, struct contract contract) {
    struct ray_case one = cases_get(&cases, row);
    enum truth expected = TRUTH_INVALID;
    double t = NAN;
    bool is_unjudged = false;
    if (!case_is_invalid(&one)) {
        struct rational_form form;
        rational_form_init(&form, &one);
        int hit = expected_hit(&one, &form, contract);
        t = hit == NO_HIT         ? (double)NAN
            : hit == HIT_AT_START ? one.value[COLUMN_T_MIN]
                                  : roots.t[hit][row];
        bool is_zero = hit == HIT_AT_START
                           ? t == 0
                           : hit != NO_HIT && rational_compare_root_with(&form, hit, 0) == 0;
        expected = rational_sign_at(&form, -INFINITY) == 0                  ? TRUTH_CONTAINED
                   : hit == NO_HIT                                          ? TRUTH_MISS
                   : hit != HIT_AT_START && mpq_sgn(form.discriminant) == 0 ? TRUTH_TANGENT
                                                                            : TRUTH_HIT;
        double rounded = precision_round(one.precision, t);
        is_unjudged = expected == TRUTH_CONTAINED || (!is_zero && (rounded == 0 || isinf(rounded)));
        rational_form_clear(&form);
    }
    if (truth_of(&roots, &truths, row) != expected ||
        !(truths.t[row] == t || (isnan(t) && isnan(truths.t[row]))) ||
        row_set_has(&truths.unjudged, row) != is_unjudged) {
        fail_test("expected %s at %a under %s: %s", truth_name(expected), t,
                  contract_text(contract).text, sample_text(&one));
    }
    return expected;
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
        for (int j = 0; j < 2 * FACES_KINDS; j++) {
            struct contract contract = {.faces = (enum faces)(j / 2), .closed_ends = j % 2 != 0};
            (*VECTOR_PICK(truths_find, i % 3 == 0 ? VECTOR_GENERIC : vector_set_widest()))(
                &cases, &roots, contract, &truths);
            for (int row = 0; row < cases.count; row++) {
                seen |= 1U << check_row(row, contract);
            }
        }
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
