// What kernels are given and what they give back.
#pragma once

#include "reference/cases.h"
#include "reference/vector_set.h"

struct answer {
    bool hit;
    double t; // anything, for a miss
};

struct answers {
    alignas(64) double t[STRIDE];
    int32_t hit[STRIDE]; // 1 or 0
};

struct batch {
    struct cases cases;
    // The columns of f32 cases, as floats. The pipeline fills them in.
    alignas(64) float narrow[MAX_COLUMNS][STRIDE];
    // For cases from a file with result: columns, each row's answers in the order of those columns.
    const struct answer *given[BATCH];
};

// Column c starts at element c * STRIDE. The elements are floats or doubles, by the precision.
static inline const void *batch_columns(const struct batch *batch) {
    return !precision_is_wide(batch->cases.precision) ? (const void *)batch->narrow
                                                      : batch->cases.column;
}

// Fills in `narrow`, if the cases are f32.
typedef void batch_narrower(struct batch *batch);
VECTOR_DECLARE(batch_narrower, batch_narrow);
