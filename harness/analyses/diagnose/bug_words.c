#include "harness/analyses/diagnose/bug_words.h"

#include "harness/analyses/diagnose/circumstance.h"

#include <math.h>
#include <stdio.h>

// What nearly all of the failures have in common.
struct pattern {
    int root; // 0 for the near one, 1 for the far one, and -1 for either or the only one
    bool has_no_t_min, is_all_behind;
    double ratio;   // of the answer to the true t; NaN if it varies
    bool is_middle; // the answer is halfway between the crossings
};

static struct pattern pattern_of(const struct subject *subject, const struct trial_list *failures) {
    double reach = subject->habits.plain_reach;
    const struct trial *sample = &failures->at[failures->count / 2];
    double ratio = sample->answer.t / trial_truth(sample, subject->habits.contract).t;
    int roots[2] = {};
    int default_t_min = 0;
    int behind = 0;
    int in_ratio = 0;
    int middle = 0;
    FOR_EACH_TRIAL(trial, failures) {
        const double *crossing = trial->crossings.t;
        double t = trial->answer.t;
        double tolerance = t_tolerance(trial, t, reach);
        int at = trial_crossing_at(trial, t, tolerance);
        if (at >= 0 && trial_crossing_count(trial) > 1) {
            roots[at > 0]++;
        }
        default_t_min += trial->one.value[COLUMN_T_MIN] == subject->bounds[0];
        behind += !trial_has_crossing(trial, CROSSING_ABOVE_MIN);
        in_ratio +=
            fabs(t - ratio * trial_truth(trial, subject->habits.contract).t) <= tolerance / 8;
        middle += fabs(t - (crossing[0] + crossing[1]) / 2) <= tolerance;
    }
    double most = 0.9 * failures->count;
    return (struct pattern){
        .root = roots[0] > most   ? 0
                : roots[1] > most ? 1
                                  : -1,
        .has_no_t_min = default_t_min > most,
        .is_all_behind = behind > failures->count / 8,
        .ratio = in_ratio > most && failures->count > 4 ? ratio : (double)NAN,
        .is_middle = middle > most,
    };
}

static const char *describe_wrong_t(struct text *cause, struct pattern pattern, const char *shape) {
    if (pattern.is_middle) {
        text_add(cause, "returns the t halfway between the two crossings");
        return "Add or subtract the half chord.";
    }
    if (!isnan(pattern.ratio)) {
        text_add_format(cause, "returns %.3g times the true t", pattern.ratio);
        return "Look for a missing or stray factor.";
    }
    text_add_format(cause, "returns a t that is not on the %s", shape);
    return "No usual slip fits these answers, so check each term and sign against the equation.";
}

static const char *describe(struct text *cause, enum symptom symptom, struct pattern pattern,
                            const char *shape) {
    const char *root = pattern.root == 0   ? " for the near root"
                       : pattern.root == 1 ? " for the far root"
                                           : "";
    char plural[32];
    snprintf(plural, sizeof plural,
             strchr("sx", shape[strlen(shape) - 1]) != nullptr ? "%ses" : "%ss", shape);
    switch (symptom) {
    case SYMPTOM_WRONG_T:
        return describe_wrong_t(cause, pattern, shape);
    case SYMPTOM_PHANTOM:
        text_add_format(cause, "hits %s that the ray misses", plural);
        return "Check the tests that reject a ray.";
    case SYMPTOM_MISS:
        text_add_format(cause, "misses %s that the ray hits", plural);
        return "Look for an early exit, a test or a special case that drops such a ray.";
    case SYMPTOM_LATER_ROOT:
        text_add(cause, "returns the far root where the near one is the hit");
        return "Order the roots, and try the lesser first. Code that is meant to give only exits "
               "can declare --contract faces=back.";
    case SYMPTOM_WRONG_FACE:
        text_add(cause, "hits a face that it otherwise passes over");
        return "Apply the same test of facing on every path.";
    case SYMPTOM_BEFORE_T_MIN:
        if (!pattern.has_no_t_min) {
            text_add_format(cause, "ignores t_min%s", root);
        } else if (pattern.is_all_behind) {
            text_add_format(cause, "hits %s that are behind the origin", plural);
        } else {
            text_add(cause, "returns the crossing behind the origin");
        }
        return "Compare each root with t_min, or with 0, before taking it.";
    case SYMPTOM_AFTER_T_MAX:
        text_add_format(cause, "ignores t_max%s", root);
        return "Compare t with t_max on every path that returns a hit.";
    default:
        text_add(cause, "reports a hit at NaN or infinity");
        return "Look for a division by zero or the root of a negative number. Write each test so "
               "that a NaN fails it.";
    }
}

const char *bug_describe(struct text *cause, const struct subject *subject,
                         const struct trial_list *failures, enum symptom symptom,
                         uint64_t circumstances) {
    const char *advice =
        describe(cause, symptom, pattern_of(subject, failures), subject->kernel->shape->name);
    circumstances_add_words(cause, circumstances);
    return advice;
}
