// Whether a row of a run asked what its limits are about, and asked enough. Doing well on another
// question, or on a few rays, shows nothing.
#pragma once

#include "reports/check/check.h"

// The difference in words, which the caller frees. nullptr if there is none.
char *asked_otherwise(const struct summary_row *limits, struct run_row row);

bool asked_too_little(const struct summary_row *limits, struct run_row row);

// Whether the kernel's contract withheld some of the row's rays, or may have left some open.
bool asked_with_gaps(struct run_row row);
