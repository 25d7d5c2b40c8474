// What a run leaves with the caller.
#pragma once

#include "harness/engine/pool.h"
#include "harness/library/include/librayulp.h"
#include "harness/rays/family.h"
#include "reports/run/facts.h"

struct row {
    rayulp_row shown;
    struct text summary, explain;
    union {
        rayulp_case_f32 f32;
        rayulp_case_f64 f64;
    } worst;
};

struct rayulp_results {
    struct results results;
    struct facts facts; // for run.csv
    struct row total, row[FAMILIES];
};

// Once `results` has all its groups, which are of this lineup's one kernel.
void rows_make(struct rayulp_results *run, const struct lineup *lineup);
