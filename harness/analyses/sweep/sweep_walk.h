// Does a planned sweep's work, and prints nothing.
#pragma once

#include "harness/analyses/sweep/sweep_plan.h"
#include "harness/engine/family_run.h"

// Adds the steps' rays to the progress bar, if the caller has started one.
void sweep_judge_steps(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep);

// After that, finds where each tolerance is first broken.
void sweep_find_limits(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep);
