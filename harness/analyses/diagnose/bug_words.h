// A bug in its author's words.
#pragma once

#include "harness/analyses/diagnose/symptom.h"

// Adds the cause of failures that have this symptom and these circumstances. Returns where to look
// for it in the code.
const char *bug_describe(struct text *cause, const struct subject *subject,
                         const struct trial_list *failures, enum symptom symptom,
                         uint64_t circumstances);
