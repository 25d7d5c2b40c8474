// The worst cases of all the nights so far, which each night judges again.
#pragma once

#include "harness/analyses/run/run_plan.h"
#include "reports/run/results.h"

// The few worst of each row and outcome over all nights, with worst.csv's columns.
#define KEPT_FILE "kept_worst.csv"
// How that night's kernels did on them, with summary.csv's columns.
#define KEPT_SUMMARY_FILE "kept_summary.csv"

// Offers the worst cases of `from` to the rows of `kept` that have the same keys.
void replay_keep(struct results *kept, const struct results *from);

// Gives each group's cases, whichever kernel they were found for, to all the chosen kernels.
struct results replay_judge(const struct run_settings *settings, const struct results *kept,
                            const char *sample);
