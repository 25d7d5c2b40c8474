// Exact ties, in numbers so short that the kernel's arithmetic is exact too: a crossing at t_min or
// t_max, and a touch. Either answer is a fair one, so to differ from the contract is a convention.
#include "harness/analyses/diagnose/experiments.h"

#include "reference/memory.h"

#include <stdlib.h>

constexpr int SHORT_BITS = 9;
constexpr int FEWEST_TELLING = 4;

// Its squares and their sums are exact.
static bool is_short(const struct ray_case *one, double home) {
    struct ray_case in_steps = scene_scaled(*one, 64 / home);
    bool is_on_grid = true;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        is_on_grid &= shape_case_column(one->shape, column)->length_power <= 0 ||
                      in_steps.value[column] == trunc(in_steps.value[column]);
    }
    return is_on_grid && scene_is_short(one, SHORT_BITS) && scene_extent(one) <= 8 * home;
}

// Rays that cross the shape exactly at t = 2 home, and at a point with short coordinates.
static struct trial_list exact_crossings(struct subject *subject, const struct trial_list *plain) {
    double at = 2 * subject->habits.home;
    struct trial_list moved = {};
    FOR_EACH_TRIAL(trial, plain) {
        for (int i = 0;
             i < MAX_CROSSINGS && !isnan(trial->crossings.t[i]) && trial->state == TRIAL_ANSWERED;
             i++) {
            struct ray_case one = scene_advanced(trial->one, trial->crossings.t[i] - at);
            one.value[COLUMN_T_MIN] = 0;
            one.value[COLUMN_T_MAX] = at;
            // With two crossings, the formula divides by d.d.
            if (is_short(&one, subject->habits.home) &&
                (scene_has_unit(&one, COLUMN_D) || trial_crossing_count(trial) == 1)) {
                trial_list_add_case(&moved, one);
            }
        }
    }
    subject_solve(subject, &moved);
    struct trial_list exact = {};
    FOR_EACH_TRIAL(trial, &moved) {
        if (trial_has_crossing(trial, CROSSING_AT_MAX)) {
            trial_list_add(&exact, trial);
        }
    }
    trial_list_free(&moved);
    return exact;
}

enum tie { AT_ORIGIN, AT_T_MIN, AT_T_MAX, AT_TOUCH, AT_TOUCH_AT_ORIGIN };

// The tie, moved `nudge` along the ray.
static struct ray_case tie_of(struct ray_case one, enum tie tie, double nudge) {
    double at = one.value[COLUMN_T_MAX];
    one.value[COLUMN_T_MIN] = tie == AT_T_MIN ? at : tie == AT_TOUCH_AT_ORIGIN ? -at : 0;
    one.value[COLUMN_T_MAX] = tie == AT_T_MAX ? at : (double)INFINITY;
    return scene_advanced(one,
                          (tie == AT_ORIGIN || tie == AT_TOUCH_AT_ORIGIN ? at : 0) - nudge * at);
}

struct tally {
    struct trial_list failures;   // under the subject's contract
    int for_other, against_other; // among the ties that the other contract decides otherwise
};

// A tie counts only if the kernel is right a little to each side of it, or, for a touch, if it has
// no bug. Else it is wrong for another cause.
static void count_ties(struct subject *subject, const struct trial_list *exact, enum tie tie,
                       struct contract other, struct tally *tally) {
    static const double nudges[] = {0, 0.0625, -0.0625};
    struct trial_list ties = {};
    FOR_EACH_TRIAL(trial, exact) {
        for (int i = 0; i < 3 && trial_has_crossing(trial, CROSSING_IS_TOUCH) == (tie >= AT_TOUCH);
             i++) {
            trial_list_add_case(&ties, tie_of(trial->one, tie, nudges[i]));
        }
    }
    subject_ask(subject, &ties);
    const uint64_t marks[] = {CROSSING_AT_MIN, CROSSING_AT_MIN, CROSSING_AT_MAX, CROSSING_IS_TOUCH,
                              CROSSING_IS_TOUCH};
    struct contract own = subject->habits.contract;
    bool misses_anyway = (subject->habits.bug_symptoms >> SYMPTOM_MISS & 1) != 0;
    for (int i = 0; i < ties.count; i += 3) {
        const struct trial *trial = &ties.at[i];
        if (trial->state != TRIAL_ANSWERED || !trial_has_crossing(trial, marks[tie]) ||
            is_cut_by_habit(subject, trial) || (misses_anyway && !trial->answer.hit) ||
            trial_is_unjudged(trial, own) ||
            (tie >= AT_TOUCH ? is_plainly_wrong(subject, trial)
                             : !is_right(subject, trial + 1) || !is_right(subject, trial + 2))) {
            continue;
        }
        bool fits_other = agrees_under(trial, other, subject->habits.plain_reach);
        bool is_own = is_right(subject, trial);
        if (!is_own && !fits_other && trial->answer.hit) {
            continue; // a poor t is a matter of accuracy
        }
        if (!is_own) {
            trial_list_add(&tally->failures, trial);
            tally->for_other += fits_other;
        }
        tally->against_other += !fits_other;
    }
    trial_list_free(&ties);
}

static void try_ends(struct diagnosis *diagnosis, struct subject *subject,
                     const struct trial_list *exact) {
    static const char *const names[] = {"", "t_min", "t_max", "t_min or t_max"};
    struct contract other = subject->habits.contract;
    other.closed_ends = !other.closed_ends;
    struct tally tally = {};
    count_ties(subject, exact, AT_ORIGIN, other, &tally);
    count_ties(subject, exact, AT_T_MIN, other, &tally);
    int at_t_min = tally.failures.count;
    int against_at_t_min = tally.against_other;
    count_ties(subject, exact, AT_T_MAX, other, &tally);
    int at_t_max = tally.failures.count - at_t_min;
    int ends = (at_t_min >= FEWEST_TELLING) | (at_t_max >= FEWEST_TELLING) << 1;
    if (ends != 0) {
        bool is_mixed = ((ends & 1) != 0 && against_at_t_min > 0) ||
                        ((ends & 2) != 0 && tally.against_other > against_at_t_min);
        char *cause =
            string_format("%s%s a crossing that is exactly at %s", is_mixed ? "sometimes " : "",
                          2 * tally.for_other < tally.failures.count ? "gives up at"
                          : other.closed_ends                        ? "counts"
                                                                     : "passes over",
                          names[ends]);
        struct claim claim = {KIND_CONVENTION, cause, .failures = &tally.failures};
        if (tally.against_other == 0) {
            diagnosis_adopt(diagnosis, subject, claim, other);
        } else {
            claim.advice = "Neither ends=open nor ends=closed fits all of its ties.";
            diagnosis_add(diagnosis, subject, claim);
        }
        free(cause);
    }
    trial_list_free(&tally.failures);
}

static void try_touches(struct diagnosis *diagnosis, struct subject *subject,
                        const struct trial_list *exact) {
    struct contract other = subject->habits.contract;
    other.touch = other.touch == TOUCH_MISS ? TOUCH_HIT : TOUCH_MISS;
    struct tally tally = {};
    count_ties(subject, exact, AT_TOUCH, other, &tally);
    if (contract_takes_bound(other, 0) && subject->bounds[0] == 0 &&
        !subject->habits.needs_positive_t_min) {
        count_ties(subject, exact, AT_TOUCH_AT_ORIGIN, other, &tally);
    }
    if (tally.failures.count >= FEWEST_TELLING) {
        static const char *const causes[] = {
            [TOUCH_HIT] = "hits where the ray only touches the shape, as a tangent does",
            [TOUCH_MISS] = "misses where the ray only touches the shape, as a tangent does",
            [TOUCH_EITHER] =
                "sometimes hits and sometimes misses where the ray only touches the shape"};
        other.touch = tally.against_other == 0 ? other.touch : TOUCH_EITHER;
        diagnosis_adopt(diagnosis, subject,
                        (struct claim){.cause = causes[other.touch], .failures = &tally.failures},
                        other);
    }
    trial_list_free(&tally.failures);
}

void try_ties(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    struct trial_list exact = exact_crossings(subject, &easy->plain);
    try_ends(diagnosis, subject, &exact);
    if ((subject->habits.bug_symptoms >> SYMPTOM_WRONG_T & 1) == 0) {
        try_touches(diagnosis, subject, &exact);
    }
    trial_list_free(&exact);
}
