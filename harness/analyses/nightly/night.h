// One night's work: run, check, and add a folder to the history.
#pragma once

#include "harness/cli/options.h"
#include "reports/stored/summary_file.h"

struct night_plan {
    const struct options *job; // with the night's seed, and the defaults filled in
    const char *history, *date;
    const struct summary_file *budget; // nullptr if there is none
    const char *budget_path;
    bool accepts; // whatever got worse since the baseline
};

// Prints what the checks found, and returns whether the night passed. Its folder appears whole or
// not at all, and no other is touched. The caller holds the history's lock.
[[nodiscard]] bool night_run(const struct night_plan *plan);
