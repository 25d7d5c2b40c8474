// What every command that writes a folder records in its run.csv.
#pragma once

#include "harness/cli/options.h"
#include "reports/run/facts.h"

// Call when the work is done. `counts` may be nullptr, if no ray was judged.
struct facts run_facts(const struct options *options, const struct oracle_counts *counts);
