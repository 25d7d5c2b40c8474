// Hunts for the worst cases of each kernel in each family.
#pragma once

#include "harness/analyses/run/run_plan.h"

// Adds a group for each shape, precision and family, which has only its worst cases.
void search_run(const struct run_settings *settings, uint64_t tries, struct results *results,
                struct oracle_counts *counts);
