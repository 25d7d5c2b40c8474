// How often a kernel would be wrong under other conventions: another contract, or unit directions.
#pragma once

#include "harness/engine/pool.h"

constexpr int CONTRACTS = 2 * FACES_KINDS;

static inline struct contract contract_at(int index) {
    return (struct contract){.faces = (enum faces)(index / 2), .closed_ends = index % 2 != 0};
}

static inline int contract_index(struct contract contract) {
    return 2 * (int)contract.faces + contract.closed_ends;
}

// For one kernel. A wrong answer is a failure, or a true hit whose t has hardly a right digit:
// else a convention could seem to fit merely by calling every answer a hit.
struct clues {
    double rays, unit_rays;
    double wrong[CONTRACTS];
    double right_hits[CONTRACTS];
    double wrong_on_unit_rays[CONTRACTS];
    double wrong_once_normalised[CONTRACTS]; // not for a result column, which cannot be asked again
};

static inline bool is_runnable(const struct kernel *kernel) {
    return kernel->driver != &result_column_driver;
}

// It has a pipeline of its own, so that the run's counts stay as they are. For one thread at a
// time.
struct inquiry;

// The pool must outlive it.
struct inquiry *inquiry_new(const struct pool *pool);
void inquiry_free(struct inquiry *inquiry);

// Adds what a batch shows, times `weight`, to the clues of each kernel of the lineup.
void inquiry_examine(struct inquiry *inquiry, const struct judged_batch *judged, double weight,
                     struct clues *clues);

// The same for cases that are yet to be judged, with a lineup that has no result columns.
void inquiry_try(struct inquiry *inquiry, const struct cases *cases, struct clues *clues);
