// From sweep's command line to the rays that it walks through.
#pragma once

#include "harness/cli/options.h"
#include "reports/analyses/sweep.h"

// Fills in the sweep's labels and tolerances, and allocates its steps with their severities.
// Returns the generator, with the user's scene pinned.
struct generator sweep_plan(const struct options *options, struct sweep *sweep);
