// The cures that `bounce` tries, and how each of them fared.
#pragma once

#include "harness/analyses/bounce/spawn.h"

constexpr int MOST_EPSILONS = 128;
constexpr int MOST_TRIALS = METHODS * MOST_EPSILONS;

struct trial {
    struct cure cure;
    uint64_t rays, self_hits[LEAVINGS], exact_self_hits;
    uint64_t real_hits, lost_hits;
    double largest_step;
};

// The first has no cure. The rest are by method, and then by rising epsilon.
struct trials {
    bool has_target; // some first ray truly hits the shape
    int count;
    struct trial trial[MOST_TRIALS];
};

// The epsilons run from under an ulp of these rays' coordinates to more than the whole scene.
void trials_plan(const struct judged_batch *sample, struct contract contract,
                 struct trials *trials);

// Adds the counts of trials with the same plan.
void trials_add(struct trials *sum, const struct trials *part);

static inline uint64_t trial_self_hits(const struct trial *trial) {
    return trial->self_hits[REFLECTED] + trial->self_hits[TRANSMITTED];
}
