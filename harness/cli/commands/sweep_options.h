// From sweep's command line to its settings.
#pragma once

#include "harness/analyses/sweep/sweep_plan.h"
#include "harness/cli/options.h"

struct sweep_settings sweep_options_read(const struct options *options);
