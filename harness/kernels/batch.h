// What kernels are given.
#pragma once

#include "reference/answers.h"
#include "reference/vector_set.h"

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
