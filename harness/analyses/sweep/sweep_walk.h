// Does a sweep's work: judges each step, and then finds where each tolerance is first broken.
#pragma once

#include "harness/engine/family_run.h"
#include "reports/analyses/sweep.h"

// Fills in the rest of a planned sweep, with `rays` rays a step. The caller frees the steps'
// groups.
void sweep_walk(struct pool *pool, const struct generator *generator, uint64_t rays,
                struct sweep *sweep);
