#include "harness/analyses/diagnose/symptom.h"

#include "harness/analyses/diagnose/scene.h"

#include <math.h>

constexpr double ROUNDING_UNITS = 64;
constexpr double SMALL_ERROR_UNITS = 1024; // an error of t below this is never a symptom
constexpr int NEIGHBOURS = 8;              // in each round
constexpr int ROUNDS = 6;

double rounding_reach_of(const struct subject *subject) {
    return ROUNDING_UNITS * format_of(subject->kernel->precision)->unit_roundoff;
}

double t_tolerance(const struct trial *trial, double t, double reach) {
    double small = SMALL_ERROR_UNITS * format_of(trial->one.precision)->unit_roundoff;
    return fmax(small, 2 * reach) * fabs(t) + 2 * reach * scene_extent_in_t(&trial->one);
}

bool agrees_under(const struct trial *trial, struct contract contract, double reach) {
    struct answer truth = trial_truth(trial, contract);
    return trial->state == TRIAL_ANSWERED && trial->answer.hit == truth.hit &&
           (!truth.hit || contract.judges_only_hit ||
            fabs(trial->answer.t - truth.t) <= t_tolerance(trial, truth.t, reach));
}

bool is_right(const struct subject *subject, const struct trial *trial) {
    return agrees_under(trial, subject->habits.contract, subject->habits.plain_reach);
}

bool is_right_hit(const struct subject *subject, const struct trial *trial) {
    return is_right(subject, trial) && trial->answer.hit;
}

bool is_cut_by_habit(const struct subject *subject, const struct trial *trial) {
    const struct habits *habits = &subject->habits;
    double t_min = trial->one.value[COLUMN_T_MIN];
    struct answer truth = trial_truth(trial, habits->contract);
    double reach = 2 * fabs(habits->tolerance) + t_tolerance(trial, 0, rounding_reach_of(subject));
    return (habits->tolerance != 0 && trial_crossing_at(trial, t_min, reach) >= 0) ||
           (truth.hit && !trial->answer.hit && truth.t >= 0.98 * habits->far_plane);
}

// The answers that scenes within reach have.
struct envelope {
    bool can_miss;
    double lo, hi;      // of t; lo > hi if none hits
    double margin_sway; // the most that the margin moved
};

static void add_hit(struct envelope *envelope, double t) {
    envelope->lo = fmin(envelope->lo, t);
    envelope->hi = fmax(envelope->hi, t);
}

static void add_truth(struct envelope *envelope, const struct trial *trial,
                      struct contract contract) {
    struct answer truth = trial_truth(trial, contract);
    envelope->can_miss |= !truth.hit;
    if (truth.hit) {
        add_hit(envelope, truth.t);
    }
}

// Code often picks a root by one test and checks it by another, so where a crossing is as good as
// on a bound, a miss is possible even though the next crossing is in range.
static void add_close_calls(struct envelope *envelope, const struct trial *trial, double reach) {
    for (int column = COLUMN_T_MIN; column <= COLUMN_T_MAX; column++) {
        double bound = trial->one.value[column];
        if (isfinite(bound) &&
            trial_crossing_at(trial, bound, t_tolerance(trial, bound, reach)) >= 0) {
            envelope->can_miss = true;
            add_hit(envelope, bound);
        }
    }
}

static bool is_in_bounds(const struct trial *trial, double t, double reach) {
    double tolerance = t_tolerance(trial, t, reach);
    return t >= trial->one.value[COLUMN_T_MIN] - tolerance &&
           t <= trial->one.value[COLUMN_T_MAX] + tolerance;
}

// Few neighbours may hit a corner, and none a far shape, so the margin speaks for the outline.
static bool is_at_outline(const struct envelope *envelope, const struct trial *trial) {
    return trial_has_crossing(trial, CROSSING_IS_TOUCH) ||
           fabs(trial->crossings.margin) < envelope->margin_sway;
}

static bool excuses(const struct envelope *envelope, const struct trial *trial,
                    struct contract contract, double reach) {
    const struct ray_case *one = &trial->one;
    bool at_outline = is_at_outline(envelope, trial);
    bool can_hit = envelope->lo <= envelope->hi;
    double t = trial->answer.t;
    if (!trial->answer.hit) {
        return envelope->can_miss || at_outline;
    }
    if (!can_hit) {
        // With crossings that are out of bounds, it is not the outline that makes the miss.
        return at_outline && trial_crossing_count(trial) == 0 &&
               (contract.judges_only_hit || (isfinite(t) && is_in_bounds(trial, t, reach)));
    }
    if (contract.judges_only_hit) {
        return true;
    }
    double slack = envelope->hi - envelope->lo + t_tolerance(trial, t, reach);
    if (at_outline) { // along which the hit can slide
        slack += fmin(scene_size(one), scene_extent(one)) / scene_length(one, COLUMN_D);
    }
    // A root that comes and goes far beyond the scene does so through infinity.
    bool is_endless = envelope->hi > 16 * scene_extent_in_t(one) &&
                      (envelope->can_miss || envelope->hi > 2 * envelope->lo);
    return isfinite(t) && is_in_bounds(trial, t, reach) && t >= envelope->lo - slack &&
           (is_endless || t <= envelope->hi + slack);
}

static bool is_excused(struct subject *subject, const struct trial *trial, double reach) {
    struct contract contract = subject->habits.contract;
    struct envelope envelope = {.lo = (double)INFINITY, .hi = -(double)INFINITY};
    add_truth(&envelope, trial, contract);
    add_close_calls(&envelope, trial, reach);
    struct jiggler jiggler = jiggler_of(&trial->one, reach);
    struct trial neighbour[NEIGHBOURS] = {};
    for (int round = 0; round < ROUNDS && !excuses(&envelope, trial, contract, reach); round++) {
        for (int i = 0; i < NEIGHBOURS; i++) {
            neighbour[i].one = jiggler_next(&jiggler);
        }
        subject_solve(subject, &(struct trial_list){NEIGHBOURS, NEIGHBOURS, neighbour});
        for (int i = 0; i < NEIGHBOURS; i++) {
            if ((neighbour[i].crossings.flags & LINE_IS_INVALID) == 0) {
                add_truth(&envelope, &neighbour[i], contract);
                envelope.margin_sway =
                    fmax(envelope.margin_sway,
                         fabs(neighbour[i].crossings.margin - trial->crossings.margin));
            }
        }
    }
    return excuses(&envelope, trial, contract, reach);
}

static enum symptom name_symptom(const struct subject *subject, const struct trial *trial) {
    struct answer truth = trial_truth(trial, subject->habits.contract);
    double t = trial->answer.t;
    if (!trial->answer.hit) {
        return SYMPTOM_MISS;
    }
    if (subject->habits.contract.judges_only_hit) {
        return trial_crossing_count(trial) == 0                 ? SYMPTOM_PHANTOM
               : !trial_has_crossing(trial, CROSSING_ABOVE_MIN) ? SYMPTOM_BEFORE_T_MIN
               : trial->crossings.t[trial_crossing_count(trial) - 1] >
                       trial->one.value[COLUMN_T_MAX]
                   ? SYMPTOM_AFTER_T_MAX
                   : SYMPTOM_WRONG_FACE;
    }
    if (!isfinite(t)) {
        return SYMPTOM_NON_FINITE;
    }
    double reach = subject->habits.plain_reach;
    // Rounding explains a hit so near the outline. It does not explain one out of bounds.
    if (trial_crossing_count(trial) == 0 && fabs(trial->crossings.margin) < reach &&
        !is_in_bounds(trial, t, reach)) {
        return t < trial->one.value[COLUMN_T_MIN] ? SYMPTOM_BEFORE_T_MIN : SYMPTOM_AFTER_T_MAX;
    }
    int crossing = trial_crossing_at(trial, t, t_tolerance(trial, t, reach));
    if (crossing < 0 || (truth.hit && trial->crossings.t[crossing] == truth.t)) {
        return truth.hit ? SYMPTOM_WRONG_T : SYMPTOM_PHANTOM;
    }
    t = trial->crossings.t[crossing];
    return t <= trial->one.value[COLUMN_T_MIN]   ? SYMPTOM_BEFORE_T_MIN
           : t >= trial->one.value[COLUMN_T_MAX] ? SYMPTOM_AFTER_T_MAX
           : truth.hit && t > truth.t            ? SYMPTOM_LATER_ROOT
                                                 : SYMPTOM_WRONG_FACE;
}

enum symptom symptom_of(struct subject *subject, const struct trial *trial, double reach) {
    struct contract contract = subject->habits.contract;
    if (trial->state != TRIAL_ANSWERED || agrees_under(trial, contract, reach) ||
        trial_is_unjudged(trial, contract) || is_cut_by_habit(subject, trial)) {
        return SYMPTOM_NONE;
    }
    bool is_valid = (trial->crossings.flags & LINE_IS_INVALID) == 0;
    return is_valid && is_excused(subject, trial, reach) ? SYMPTOM_NONE
                                                         : name_symptom(subject, trial);
}

bool is_plainly_wrong(struct subject *subject, const struct trial *trial) {
    return symptom_of(subject, trial, subject->habits.plain_reach) != SYMPTOM_NONE;
}

struct trial_list failures_among(struct subject *subject, const struct trial_list *trials,
                                 double reach, int most) {
    struct trial_list failures = {};
    FOR_EACH_TRIAL(trial, trials) {
        if (failures.count < most && symptom_of(subject, trial, reach) != SYMPTOM_NONE) {
            trial_list_add(&failures, trial);
        }
    }
    return failures;
}
