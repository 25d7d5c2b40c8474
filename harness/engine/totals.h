// Counts verdicts from any of a pool's threads into one group.
#pragma once

#include "harness/engine/pool.h"

struct totals;

// The pool must outlive them.
struct totals *totals_new(const struct pool *pool);

// Each thread's batches must come in the order of their rays.
void totals_add(struct totals *totals, const struct judged_batch *judged);

// Frees the totals. The caller frees the group.
struct group *totals_finish(struct totals *totals, const char *family, const char *sample);
