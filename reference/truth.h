// The true hit t* of each case, under one contract.
#pragma once

#include "reference/contract.h"
#include "reference/crossings.h"
#include "reference/vector_set.h"

enum truth { TRUTH_INVALID, TRUTH_CONTAINED, TRUTH_TANGENT, TRUTH_HIT, TRUTH_MISS };

struct truths {
    alignas(64) double t[STRIDE]; // t* rounded to binary64; NaN if there is none
    double other[STRIDE];         // the other crossing t'; NaN if there is none
    double ulp[STRIDE];           // of t* itself, in the working precision
    // Set for f64 only: t* less t in that ulp, and the other's as struct crossings has it.
    double remainder[STRIDE], other_remainder[STRIDE];
    struct row_set hit;      // tangents too
    struct row_set at_start; // under faces=solid: t* is t_min, not a crossing
    struct contract contract;
    struct row_set unjudged; // contained, left open, or t* is beyond the working precision's range
};

typedef void truth_finder(const struct cases *cases, const struct crossing_columns *crossings,
                          struct contract contract, struct truths *truths);
VECTOR_DECLARE(truth_finder, truths_find);

enum truth truth_of(const struct crossing_columns *crossings, const struct truths *truths, int row);

static inline const char *truth_name(enum truth truth) {
    static const char *const names[] = {"invalid", "contained", "tangent", "hit", "miss"};
    return names[truth];
}
