// Times kernels on one thread, through the very functions that are judged.
#pragma once

#include "harness/engine/pool.h"
#include "harness/rays/generator.h"
#include "reports/analyses/bench_table.h"

// Times each of the group's kernels on the generator's first rays, for about `seconds` each way.
void stopwatch_time(struct pool *pool, const struct group *group, const struct generator *generator,
                    double seconds, struct costs *costs);
