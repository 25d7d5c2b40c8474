// The summary of a run on the terminal: which kernel fails where, beyond what rounding excuses.
#pragma once

#include "reports/run/results.h"

#define SUMMARY_TABLE_HELP "also print the row of every family and kernel"

// `facts` are the run's. They tell which kernels are the user's own.
void summary_print(const struct results *results, const struct facts *facts, bool with_table);
