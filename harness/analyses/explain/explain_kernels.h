// The second half of explain's answer: what each kernel made of the ray, and why.
#pragma once

#include "harness/engine/pipeline.h"

// The table of answers, and then the details of the first `detailed` kernels. A kernel's truth is
// shown if it differs from `shown_t`, which is NaN for a miss.
void explain_kernels(const struct judged_batch *judged, const struct lineup *lineup, int detailed,
                     double shown_t);
