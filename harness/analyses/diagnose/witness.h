// The simplest ray that shows a finding.
#pragma once

#include "harness/analyses/diagnose/subject.h"

// The failure that takes the fewest characters to type. There must be one.
struct trial witness_choose(const struct trial_list *failures);

// Shortens its numbers, for as long as it keeps its symptom at this reach and these circumstances,
// and if asked, about the t of its first crossing.
struct trial witness_simplify(struct subject *subject, struct trial witness, double reach,
                              uint64_t circumstances, bool keeps_t);
