// Gives each of a kernel's answers its outcome and its error.
#pragma once

#include "reference/answers.h"
#include "reference/outcome.h"
#include "reference/promises.h"
#include "reference/truth.h"

// The truth under one contract, with what judging needs of it worked out once for all kernels.
struct error_scale {
    struct truths truths;
    // Powers of two that keep f64 differences clear of overflow and underflow.
    alignas(64) double error_unit[STRIDE], root_unit[STRIDE];
    double ulp[STRIDE];         // in error units; for f32, its inverse
    double other_rest[STRIDE];  // t' less its binary64 part, in root units
    double other_reach[STRIDE]; // |t* - t'| / 4, in root units
};

struct verdicts {
    struct answers answers;
    // The error in ulps, in the column for the row's outcome. Every other cell is NaN.
    alignas(64) double true_hit_ulp[STRIDE], wrong_root_ulp[STRIDE];
    double largest_true_hit_ulp, largest_wrong_root_ulp; // -1 if there is none
    struct row_set outcome[OUTCOMES];
    struct row_set reported_hit;
    struct withheld withheld;    // these rows are unjudged, and their answers are misses
    const struct truths *truths; // under the kernel's contract
};

// Completes a error_scale whose truths are set.
typedef void error_scale_maker(enum precision precision, struct error_scale *error_scale);
// Completes verdicts whose answers and withheld rows are set.
typedef void judge(const struct cases *cases, const struct error_scale *error_scale,
                   struct verdicts *verdicts);

VECTOR_DECLARE(error_scale_maker, error_scale_make);
VECTOR_DECLARE(judge, judge_answers);

static inline enum outcome verdict_outcome(const struct verdicts *verdicts, int row) {
    enum outcome outcome = 0;
    while (outcome < OUTCOME_UNJUDGED && !row_set_has(&verdicts->outcome[outcome], row)) {
        outcome++;
    }
    return outcome;
}

// NaN unless the outcome is true_hit or wrong_root, and t is judged.
static inline double verdict_ulp(const struct verdicts *verdicts, int row) {
    return row_set_has(&verdicts->outcome[OUTCOME_WRONG_ROOT], row) ? verdicts->wrong_root_ulp[row]
                                                                    : verdicts->true_hit_ulp[row];
}
