// What sets a kernel's failing rays apart from the others, in words.
#pragma once

#include "harness/analyses/diagnose/trial.h"
#include "reports/base/text.h"

// As bits: the origin is inside, a component of d is zero, and so on.
uint64_t circumstances_of(const struct trial *trial);

// Those that make a ray special, such as a touch.
uint64_t special_circumstances(void);

// At most two that nearly every failure has, and that many of the passes lack.
uint64_t circumstances_that_tell(const struct trial_list *failures,
                                 const struct trial_list *passes);

// Adds " when ... and ...", or nothing for none.
void circumstances_add_words(struct text *out, uint64_t circumstances);
