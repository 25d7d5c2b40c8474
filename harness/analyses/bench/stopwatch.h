// Times kernels on one thread, through the very functions that are judged.
#pragma once

#include "harness/kernels/lineup.h"
#include "harness/rays/generator.h"
#include "reports/analyses/bench_table.h"

// Times each of the lineup's kernels on the generator's first rays, for about `seconds` each way.
void stopwatch_time(const struct lineup *lineup, const struct generator *generator, double seconds,
                    struct costs *costs);
