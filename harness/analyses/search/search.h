// Hunts for the worst cases of each kernel in each family.
#pragma once

#include "harness/analyses/run/run_plan.h"

struct search_settings {
    struct run_settings run;
    uint64_t tries; // for each family and kernel
    bool combines;  // whether the families' combinations are searched too
};

// Adds a group for each shape, precision and family or combination, which has only its worst cases.
void search_run(const struct search_settings *settings, struct results *results,
                struct oracle_counts *counts);
