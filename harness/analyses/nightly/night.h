// One night's work: run, check, and add a folder to the history.
#pragma once

#include "harness/analyses/run/run_plan.h"
#include "reports/run/facts.h"
#include "reports/stored/summary_file.h"

struct night_plan {
    struct run_settings run; // with the night's seed
    uint64_t rays;
    const char *history, *date;
    const struct summary_file *budget; // nullptr if there is none
    const char *budget_path;
    bool accepts; // whatever got worse since the baseline
    // What run.csv says of the command and the machine, once the rays are judged.
    struct facts (*facts_of)(const void *context, const struct oracle_counts *counts);
    const void *context;
};

// Prints what the checks found, and returns whether the night passed. Its folder appears whole or
// not at all, and no other is touched. The caller holds the history's lock.
[[nodiscard]] bool night_run(const struct night_plan *plan);
