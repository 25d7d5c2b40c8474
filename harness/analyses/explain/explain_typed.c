#include "harness/analyses/explain/explain_typed.h"

#include "harness/analyses/explain/blame.h"
#include "harness/analyses/explain/explain_truth.h"
#include "reference/ulp.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_truth(struct text *out, const struct shape *shape, struct typed_truth truth,
                      bool with_face) {
    if (isnan(truth.t)) {
        text_add(out, truth.truth == TRUTH_CONTAINED ? "lies in the surface"
                      : truth.truth == TRUTH_INVALID ? "is an invalid case"
                                                     : "misses");
        return;
    }
    const char *touches = shape_is_bounded(shape) ? "touches" : "is tangent";
    text_add_format(out, "%s%s at t = %s", truth.truth == TRUTH_TANGENT ? touches : "hits",
                    !with_face          ? ""
                    : truth.faces_front ? " the front face"
                                        : " the back face",
                    exact_text(PRECISION_F64, truth.t).text);
}

static bool has_one_face(struct typed_truth truth) {
    return truth.faces_front != truth.faces_back;
}

// Whether some number is longer than people type.
static bool looks_printed(const struct typed_numbers *typed) {
    for (int column = 0; column < MAX_COLUMNS; column++) {
        const char *text = typed->text[column];
        if (text != nullptr && strspn(text, "-0123456789.") > DBL_DIG) {
            return true;
        }
    }
    return false;
}

// Rounding can make a valid shape invalid, by merging its points. Doubles may keep them apart.
static struct typed_truth truth_as_typed(const struct ray_case *one,
                                         const struct typed_numbers *typed,
                                         struct contract contract) {
    if (!case_is_invalid(one)) {
        return typed_truth(one, typed, contract);
    }
    struct ray_case wide = *one;
    for (int column = COLUMN_SHAPE; column < shape_case_columns(one->shape); column++) {
        if (typed->text[column] != nullptr) {
            wide.value[column] = strtod(typed->text[column], nullptr);
        }
    }
    struct typed_truth meant = typed_truth(&wide, typed, contract);
    return isnan(meant.t) ? typed_truth(one, typed, contract) : meant;
}

static bool print_difference(const struct ray_case *one, const struct typed_numbers *typed,
                             struct contract contract, bool names_contract) {
    struct typed_truth meant = truth_as_typed(one, typed, contract);
    struct typed_truth got = typed_truth(one, &(struct typed_numbers){}, contract);
    bool changes_face =
        has_one_face(meant) && has_one_face(got) && meant.faces_front != got.faces_front;
    long double shift = fabsl(meant.t - got.t);
    long double ulps = shift / (long double)ulp_of(one->precision, (double)got.t);
    if (isnan(shift) ? meant.truth == got.truth : !changes_face && !(ulps > GOOD_ULPS)) {
        return false;
    }
    struct text out = {};
    text_add_format(&out, "As typed%s%s, the ray ", names_contract ? ", and under " : "",
                    names_contract ? contract_text(contract).text : "");
    add_truth(&out, one->shape, meant, changes_face);
    text_add_format(&out, ". Once its numbers are rounded to %s, it ",
                    precision_name(one->precision));
    add_truth(&out, one->shape, got, changes_face);
    if (!changes_face && isfinite((double)ulps) && got.t != 0) {
        text_add_format(&out, ", which is %s ulp away", number_brief((double)ulps).text);
    }
    text_add(&out, ". That happens before any kernel runs, so no formula can undo it.");
    if (looks_printed(typed)) {
        text_add_format(&out,
                        " But if they were printed from %s values, the rounded "
                        "ones are the real ones.",
                        precision_name(one->precision));
    }
    putchar('\n');
    paragraph_print(&out, 0);
    return true;
}

void explain_typed(const struct ray_case *one, const struct typed_numbers *typed,
                   struct contract shown, const struct lineup *lineup) {
    bool differs = print_difference(one, typed, shown, false);
    for (int i = 0; i < lineup->count && !differs; i++) {
        struct contract own = contract_meaning(lineup->kernel[i].contract);
        differs = !contract_equal(own, shown) && print_difference(one, typed, own, true);
    }
}
