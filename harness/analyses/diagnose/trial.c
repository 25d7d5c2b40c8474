#include "harness/analyses/diagnose/trial.h"

#include "reference/memory.h"
#include "reference/pick.h"

#include <stdlib.h>

void trial_list_add(struct trial_list *trials, const struct trial *trial) {
    if (trials->count == trials->capacity) {
        trials->capacity = 2 * trials->capacity + 64;
        trials->at = reallocate(trials->at, (size_t)trials->capacity, sizeof *trials->at);
    }
    trials->at[trials->count++] = *trial;
}

void trial_list_add_case(struct trial_list *trials, struct ray_case one) {
    trial_list_add(trials, &(struct trial){.one = one});
}

void trial_list_remove(struct trial_list *trials, const bool *marks) {
    int kept = 0;
    for (int i = 0; i < trials->count; i++) {
        if (!marks[i]) {
            trials->at[kept++] = trials->at[i];
        }
    }
    trials->count = kept;
}

void trial_list_free(struct trial_list *trials) {
    free(trials->at);
    *trials = (struct trial_list){};
}

struct trial_list trial_list_thinned(const struct trial_list *trials, int most) {
    struct trial_list few = {};
    int count = trials->count < most ? trials->count : most;
    for (int64_t i = 0; i < count; i++) {
        trial_list_add(&few, &trials->at[i * trials->count / count]);
    }
    return few;
}

struct answer trial_truth(const struct trial *trial, struct contract contract) {
    struct pick pick = contract_pick(contract, (lane_bits){trial->crossings.flags});
    struct answer truth = {pick.is_hit[0] != 0, trial->one.value[COLUMN_T_MIN]};
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        truth.t = pick.is_chosen[i][0] != 0 ? trial->crossings.t[i] : truth.t;
    }
    return truth;
}

bool trial_is_unjudged(const struct trial *trial, struct contract contract) {
    lane_bits flags = {trial->crossings.flags};
    struct pick pick = contract_pick(contract, flags);
    return (flags[0] & LINE_IS_CONTAINED) != 0 || is_left_open(contract, flags, &pick)[0] != 0;
}

int trial_crossing_count(const struct trial *trial) {
    int count = 0;
    while (count < MAX_CROSSINGS && crossing_has(trial->crossings.flags, count, CROSSING_EXISTS)) {
        count++;
    }
    return count;
}

bool trial_has_crossing(const struct trial *trial, uint64_t flags) {
    bool has_it = false;
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        has_it |= crossing_has(trial->crossings.flags, i, flags);
    }
    return has_it;
}

bool trial_is_singular(const struct trial *trial) {
    return trial_has_crossing(trial, CROSSING_IS_TOUCH) ||
           (trial_crossing_count(trial) == 1 && !shape_is_flat(trial->one.shape));
}

int trial_crossing_at(const struct trial *trial, double t, double tolerance) {
    int nearest = -1;
    for (int i = 0; i < MAX_CROSSINGS; i++) {
        double gap = fabs(trial->crossings.t[i] - t);
        if (gap < tolerance || (gap == tolerance && nearest < 0)) {
            nearest = i;
            tolerance = gap;
        }
    }
    return nearest;
}
