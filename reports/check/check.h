// Holds the rows of a run to a budget or a baseline.
#pragma once

#include "reports/check/tail.h"
#include "reports/run/results.h"
#include "reports/stored/stored.h"

// Noise alone fails at most one whole check in so many.
constexpr int CHECKS_PER_FALSE_ALARM = 1000;

// One kernel on one group of rays.
struct run_row {
    const struct stored *run;
    const struct group *group;
    const struct kernel_results *kernel;
};

enum finding {
    FINDING_KEPT,
    FINDING_BREACH,
    FINDING_NO_ROW,         // the run has nothing that the limits apply to
    FINDING_NO_HITS,        // there is no true hit to hold to the ulp limits, nor a limit on misses
    FINDING_NO_LIMIT,       // for this row of the run
    FINDING_OTHER_QUESTION, // another interval, contract, scene or source of rays
    FINDING_NO_T,           // ulps are limited, and answer=hit judges no t
    FINDING_FEWER_RAYS,
    FINDING_FEWER_JUDGED, // the contract withholds rays or leaves them open, and the limits do not
                          // allow for it
    FINDING_FEWER_HITS, // with no more failures: all that a summary alone shows of another contract
};

struct comparison {
    enum finding finding;
    const struct summary_row *limits; // may be nullptr for FINDING_NO_LIMIT
    struct run_row row;               // all nullptr for FINDING_NO_ROW
    bool is_hard;                     // else the limits were measured on other rays
    bool is_max_noted;                // max_ulp more than doubled, on other rays
    unsigned breached;                // bit i stands for figure i
    struct tail_rise tail;
};

// All zero is empty. It points into what it was given.
struct check {
    bool needs_all_limited; // a row of the run that has no limit fails
    int count;
    struct comparison *comparison;
    // Set by check_decide:
    int limits, noisy_limits, failures;
    int chance_tests; // that share the false alarms
};

void check_add_pair(struct check *check, const struct summary_row *limits, struct run_row row);

// Pairs each row of limits with every row that it names. An empty key names them all.
void check_add_run(struct check *check, const struct summary_file *limits, const struct stored *run,
                   const struct results *results);

// Call once, when all pairs are in: the more there are, the more each must rise to count.
void check_decide(struct check *check);

bool check_fails(const struct check *check, const struct comparison *comparison);

// A check that compared nothing does not pass.
bool check_passes(const struct check *check);

void check_free(struct check *check);

const char *run_row_key(struct run_row row, enum key key);
double run_row_figure(struct run_row row, int figure);
