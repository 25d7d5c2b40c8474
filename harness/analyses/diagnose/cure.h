// Which built-in kernels get a finding's rays right.
#pragma once

#include "harness/analyses/diagnose/subject.h"

// Tries each one for the subject's shape and precision on the failures, and adds a sentence on the
// result. Returns the name of the one that it recommends; nullptr if none cures them all.
const char *cure_find(struct text *out, const struct subject *subject,
                      const struct trial_list *failures, double reach);

// A built-in formula for the subject's shape and precision. It holds nothing to free.
struct kernel cure_as_kernel(const struct subject *subject, const struct formula *formula);
