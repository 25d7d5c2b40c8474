// Hunts for a kernel's worst case of each outcome, by breeding from the worst so far.
#pragma once

#include "harness/analyses/search/combination.h"
#include "harness/engine/pool.h"

// Judges so many rays with the pool's one kernel, and adds them to the progress bar. Each outcome's
// list in `results` gets the worst that was found, if any was. `combination` may be nullptr.
void climb(struct pool *pool, const struct generator *generator,
           const struct combination *combination, uint64_t rays, struct kernel_results *results);
