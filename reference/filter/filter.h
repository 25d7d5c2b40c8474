// The vectorised filter: for each case, the very bits that exact_solve gives, or no answer.
#pragma once

#include "reference/crossings.h"
#include "reference/vector_set.h"

// Returns the rows that it could not decide. The careful stage must get no invalid case; the others
// leave those undecided. stage.h describes the stages.
typedef struct row_set filter_stage(const struct cases *cases, struct crossing_columns *crossings);

VECTOR_DECLARE(filter_stage, filter_narrow);
VECTOR_DECLARE(filter_stage, filter_wide);
VECTOR_DECLARE(filter_stage, filter_careful);
