// Says what is wrong with a kernel, by experiment alone. docs/diagnose.md gives the method.
#pragma once

#include "harness/analyses/diagnose/findings.h"

// Takes the seed, the bounds and the engine from the settings, and adds what its oracle did to
// `counts`. The caller frees the diagnosis.
struct diagnosis diagnose(const struct kernel *kernel, const struct run_settings *settings,
                          struct oracle_counts *counts);
