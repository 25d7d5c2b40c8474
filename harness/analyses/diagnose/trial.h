// A trial is one case with its crossings and a kernel's answer. Diagnosis is made of lists of them.
#pragma once

#include "reference/answers.h"
#include "reference/contract.h"
#include "reference/crossings.h"

enum trial_state { TRIAL_UNASKED, TRIAL_ANSWERED, TRIAL_DIED };

struct trial {
    struct ray_case one;
    struct crossings crossings;
    struct answer answer;
    enum trial_state state;
};

// All zero is empty.
struct trial_list {
    int count, capacity;
    struct trial *at;
};

#define FOR_EACH_TRIAL(trial, trials)                                                              \
    for (auto(trial) = (trials)->at;                                                               \
         (trial) != nullptr && (trial) < (trials)->at + (trials)->count; (trial)++)

void trial_list_add(struct trial_list *trials, const struct trial *trial);
void trial_list_add_case(struct trial_list *trials, struct ray_case one);
void trial_list_remove(struct trial_list *trials, const bool *marks);
void trial_list_free(struct trial_list *trials);

// At most so many, evenly spread.
struct trial_list trial_list_thinned(const struct trial_list *trials, int most);

struct answer trial_truth(const struct trial *trial, struct contract contract);

// Whether the contract leaves the answer open: the ray is in the surface, or touches it under
// touch=either.
bool trial_is_unjudged(const struct trial *trial, struct contract contract);

int trial_crossing_count(const struct trial *trial);

// Whether any crossing has any of these flags.
bool trial_has_crossing(const struct trial *trial, uint64_t flags);

// The line touches the shape, or crosses a curved one only once. Code has paths of its own for
// these.
bool trial_is_singular(const struct trial *trial);

// Which crossing is within `tolerance` of t, and nearest to it; -1 if none is.
int trial_crossing_at(const struct trial *trial, double t, double tolerance);
