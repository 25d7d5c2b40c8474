// What became of one ray under one kernel.
#pragma once

// In the order of summary.csv's columns.
enum outcome {
    OUTCOME_TRUE_HIT,
    OUTCOME_TRUE_MISS,
    OUTCOME_FALSE_HIT,
    OUTCOME_FALSE_MISS,
    OUTCOME_WRONG_ROOT,
    OUTCOME_NON_FINITE,
    OUTCOME_UNJUDGED,
    OUTCOMES,

    FIRST_FAILURE = OUTCOME_FALSE_HIT,
    LAST_FAILURE = OUTCOME_NON_FINITE,
};

static inline const char *outcome_name(enum outcome outcome) {
    static const char *const names[OUTCOMES] = {
        "true_hit", "true_miss", "false_hit", "false_miss", "wrong_root", "non_finite", "unjudged"};
    return names[outcome];
}
