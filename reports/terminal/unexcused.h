// Finds a kernel's commonest failures that rounding the inputs does not excuse. It examines the
// worst cases that a run keeps, so a merged run gives what the whole one would.
#pragma once

#include "reports/run/results.h"

constexpr int MOST_UNEXCUSED = 10;

// One kind of failure on one family. Under OUTCOME_TRUE_HIT it is a hit more than GOOD_ULPS off.
struct failure {
    const struct group *group;
    const struct kernel_results *kernel;
    enum outcome outcome;
    uint64_t rays;
    int examined, unexcused;
    const struct worst_case *worst; // of the unexcused
    int place;                      // in the tables, for ties
};

struct unexcused {
    const char *kernel;
    int kinds;     // of failure, excused or not
    bool has_more; // kinds that are unexcused or were not examined, and are not listed
    int count;
    struct failure failure[MOST_UNEXCUSED + 1]; // worst first, and a place to spare
};

// Lists at most `most`.
struct unexcused unexcused_find(const struct run_section *section, const char *kernel, int most);

// Wrong answers come before inaccurate hits, and under answer=hit a false miss before a false hit.
// Otherwise it goes by the share of the rays, times the share of the examined that are unexcused.
bool failure_is_worse(const struct failure *one, const struct failure *other);
