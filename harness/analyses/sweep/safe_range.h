// Finds the severities at which a tolerance is shown to be met.
#pragma once

#include "harness/analyses/sweep/probe.h"

// The sweep's steps must have been judged.
struct safe_range safe_range_find(struct prober *prober, struct question question);
