// Gathers the easy rays that are still plainly wrong, by symptom, and makes sure that neither
// rounding nor an absolute epsilon is behind each group before it calls it a bug.
#include "harness/analyses/diagnose/bug_words.h"
#include "harness/analyses/diagnose/circumstance.h"
#include "harness/analyses/diagnose/experiments.h"

#include <stdlib.h>

constexpr int MOST_EXAMINED = 2048;
constexpr int MOST_CONFIRMED = 48;
constexpr int COPIES = 48;

// How many copies of the failure, moved by up to `distance`, are wrong at `reach`.
static int wrong_copies(struct subject *subject, const struct trial *failure, double distance,
                        double reach) {
    struct jiggler jiggler = jiggler_of(&failure->one, distance);
    struct trial_list copies = {};
    for (int i = 0; i < COPIES; i++) {
        trial_list_add_case(&copies, scene_normalised_like(jiggler_next(&jiggler), &failure->one));
    }
    subject_ask(subject, &copies);
    int wrong = 0;
    FOR_EACH_TRIAL(copy, &copies) {
        wrong += symptom_of(subject, copy, reach) != SYMPTOM_NONE;
    }
    trial_list_free(&copies);
    return wrong;
}

// A formula may be unstable very near a singular ray, as the school formula is near a = 0. Then the
// failure's close neighbours are poor too, and further ones are fine. Short numbers are no such
// accident: they are the singular ray itself.
static bool is_rounding(struct subject *subject, const struct trial *failure) {
    double rounding = rounding_reach_of(subject);
    double far = 0x1p-5 * fmin(1, 4 * subject->habits.home / scene_extent(&failure->one));
    return !scene_is_short(&failure->one, 2 * precision_bits(failure->one.precision) / 3) &&
           wrong_copies(subject, failure, far, subject->habits.plain_reach) < COPIES / 4 &&
           wrong_copies(subject, failure, rounding / 16, rounding) > 0;
}

static bool is_confirmed(struct subject *subject, const struct trial_list *failures) {
    // The rounding of a coarse kernel spoils a wide band around each singular ray.
    if (subject->habits.plain_reach > PLAIN_REACH) {
        return failures->count >= MOST_EXAMINED / 8;
    }
    struct trial_list few = trial_list_thinned(failures, MOST_CONFIRMED);
    bool is_it = false;
    FOR_EACH_TRIAL(failure, &few) {
        is_it = is_it || !is_rounding(subject, failure);
    }
    trial_list_free(&few);
    return is_it;
}

// Far out in the most ordinary of scenes, where no epsilon is meant to reach.
static bool is_gross(struct subject *subject, const struct trial *failure) {
    double home = subject->habits.home;
    struct answer truth = trial_truth(failure, subject->habits.contract);
    return home == 1 && scene_extent(&failure->one) <= 8 && (!truth.hit || truth.t <= 16) &&
           scene_has_unit(&failure->one, COLUMN_D) &&
           symptom_of(subject, failure, 0x1p-6) != SYMPTOM_NONE;
}

// Leaves out the failures that another scale cures, which are a limit's, unless many are gross.
static void drop_rescalable(struct subject *subject, struct easy_rays *easy,
                            struct trial_list *failures) {
    constexpr int MANY = 24;
    bool *is_rescalable =
        easy_rays_find_rescalable(subject, easy, failures, subject->habits.plain_reach);
    int gross = 0;
    for (int i = 0; i < failures->count && gross < MANY; i++) {
        gross += is_rescalable[i] && is_gross(subject, &failures->at[i]);
    }
    if (gross < MANY) {
        trial_list_remove(failures, is_rescalable);
    }
    free(is_rescalable);
}

struct sorting {
    struct trial_list failures[SYMPTOMS];
    struct trial_list passes;
};

static void sort_trials(struct subject *subject, const struct trial_list *trials,
                        struct sorting *sorting) {
    struct trial_list suspects = {};
    FOR_EACH_TRIAL(trial, trials) {
        if (trial->state == TRIAL_ANSWERED) {
            trial_list_add(is_right(subject, trial) ? &sorting->passes : &suspects, trial);
        }
    }
    struct trial_list few = trial_list_thinned(&suspects, MOST_EXAMINED);
    FOR_EACH_TRIAL(trial, &few) {
        trial_list_add(&sorting->failures[symptom_of(subject, trial, subject->habits.plain_reach)],
                       trial);
    }
    trial_list_free(&few);
    trial_list_free(&suspects);
}

// The rays that had the same chance to show the symptom, and did not.
static struct trial_list controls_for(const struct subject *subject,
                                      const struct trial_list *passes,
                                      const struct trial_list *failures, enum symptom symptom) {
    bool are_hits = true;
    bool are_misses = true;
    FOR_EACH_TRIAL(trial, failures) {
        bool is_hit = trial_truth(trial, subject->habits.contract).hit;
        are_hits &= is_hit;
        are_misses &= !is_hit;
    }
    struct trial_list controls = {};
    double reach = subject->habits.plain_reach;
    FOR_EACH_TRIAL(trial, passes) {
        const double *t = trial->crossings.t;
        const double *bound = &trial->one.value[COLUMN_T_MIN];
        int count = trial_crossing_count(trial);
        bool is_hit = trial->answer.hit;
        bool is_close_call =
            trial_crossing_at(trial, bound[0], t_tolerance(trial, 0, reach)) >= 0 ||
            trial_has_crossing(trial, CROSSING_IS_TOUCH);
        bool had_chance =
            symptom == SYMPTOM_PHANTOM        ? !is_hit
            : symptom == SYMPTOM_BEFORE_T_MIN ? t[0] < bound[0] && !(is_hit && are_misses)
            : symptom == SYMPTOM_AFTER_T_MAX  ? !is_hit && count > 0 && t[count - 1] > bound[1]
            : symptom == SYMPTOM_LATER_ROOT ? is_hit && t[0] > bound[0] && count > 1
                                            : symptom == SYMPTOM_WRONG_FACE || is_hit || !are_hits;
        if (had_chance && !is_close_call) {
            trial_list_add(&controls, trial);
        }
    }
    return controls;
}

static void tell_bug(struct diagnosis *diagnosis, struct subject *subject,
                     const struct sorting *sorting, enum symptom symptom) {
    const struct trial_list *failures = &sorting->failures[symptom];
    struct trial_list controls = controls_for(subject, &sorting->passes, failures, symptom);
    uint64_t circumstances = circumstances_that_tell(failures, &controls);
    struct text cause = {};
    const char *advice = bug_describe(&cause, subject, failures, symptom, circumstances);
    diagnosis_add(diagnosis, subject,
                  (struct claim){KIND_BUG, cause.bytes, advice, .failures = failures,
                                 .circumstances = circumstances});
    text_free(&cause);
    trial_list_free(&controls);
}

// Hits in the wrong place make false hits and misses too, and go out of any bounds.
static unsigned symptoms_that_follow(enum symptom symptom, bool is_widespread) {
    unsigned misplaced = 1U << SYMPTOM_WRONG_T | 1U << SYMPTOM_PHANTOM | 1U << SYMPTOM_MISS;
    return symptom == SYMPTOM_WRONG_T ? (is_widespread ? ~0U : misplaced) : 1U << symptom;
}

static bool have_negative_t_min(const struct trial_list *failures) {
    bool have_it = true;
    FOR_EACH_TRIAL(trial, failures) {
        have_it &= trial->one.value[COLUMN_T_MIN] < 0;
    }
    return have_it;
}

static void find_bugs_among(struct diagnosis *diagnosis, struct subject *subject,
                            struct easy_rays *easy, const struct trial_list *trials) {
    unsigned *known = &subject->habits.bug_symptoms;
    if (*known == ~0U) {
        return;
    }
    struct sorting sorting = {};
    sort_trials(subject, trials, &sorting);
    bool has_told_negative = false;
    for (enum symptom symptom = SYMPTOM_WRONG_T; symptom < SYMPTOMS; symptom++) {
        struct trial_list *failures = &sorting.failures[symptom];
        if ((*known >> symptom & 1) != 0) {
            continue;
        }
        drop_rescalable(subject, easy, failures);
        if (is_confirmed(subject, failures)) {
            // Code that takes t to be positive goes wrong in several ways at once.
            bool is_negative = have_negative_t_min(failures);
            if (!is_negative || !has_told_negative) {
                tell_bug(diagnosis, subject, &sorting, symptom);
            }
            has_told_negative |= is_negative;
            *known |= symptoms_that_follow(symptom, failures->count > MOST_EXAMINED / 8);
        }
    }
    for (enum symptom symptom = 0; symptom < SYMPTOMS; symptom++) {
        trial_list_free(&sorting.failures[symptom]);
    }
    trial_list_free(&sorting.passes);
}

void try_bugs(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    find_bugs_among(diagnosis, subject, easy, &easy->plain);
    // A ray that a bug has made wrong already says nothing of its bounds, and nor does a far root
    // beyond them.
    bool takes_far_root = (subject->habits.bug_symptoms >> SYMPTOM_LATER_ROOT & 1) != 0;
    struct contract back = subject->habits.contract;
    back.faces = FACES_BACK;
    struct trial_list bounded = {};
    for (int i = 0; i < easy->plain.count; i++) {
        bool is_plain_right =
            subject->habits.bug_symptoms == 0 || is_right(subject, &easy->plain.at[i]);
        for (enum bounding bounding = 0; bounding < BOUNDINGS && is_plain_right; bounding++) {
            const struct trial *trial = &easy->bounded[bounding].at[i];
            if (!takes_far_root || is_right(subject, trial) ||
                !agrees_under(trial, back, subject->habits.plain_reach)) {
                trial_list_add(&bounded, trial);
            }
        }
    }
    find_bugs_among(diagnosis, subject, easy, &bounded);
    trial_list_free(&bounded);
}
