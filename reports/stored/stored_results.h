// From a run's tables back to the counts that they were made from.
#pragma once

#include "reports/run/results.h"
#include "reports/stored/stored.h"

// Tables that disagree with one another are refused as damage.
struct results stored_results(const struct stored *stored);

// Gives the rows of the run's summary their contracts and histograms, unless they have them.
void stored_add_detail(const struct stored *stored, struct summary_file *summary);

// The run's summary, with that detail.
struct summary_file stored_baseline(const struct stored *stored);

// The run's groups with the cases of `file`, which has worst.csv's columns, as their worst.
struct results stored_cases(const struct stored *stored, const char *file);
