#include "harness/analyses/diagnose/diagnose.h"

#include "harness/analyses/diagnose/experiments.h"
#include "reference/memory.h"
#include "reports/base/fail.h"

#include <stdlib.h>

// What a kernel gets right in easy scenes is known by now. An experiment for some shapes only looks
// at the subject's shape.
static experiment *const later_experiments[] = {try_ties, try_odd_inputs, try_scales,
                                                try_shared_edges, try_hard_rays};

static void tell_death(struct diagnosis *diagnosis, struct subject *subject) {
    char *cause = string_format("%s on a valid ray", subject->death.cause);
    diagnosis_add(
        diagnosis, subject,
        (struct claim){KIND_BUG, cause,
                       "Mend this and diagnose again, since it kept some rays from being tried.",
                       .failures = &(struct trial_list){1, 1, &subject->death.trial},
                       .keeps_ray = true});
    free(cause);
}

// Bounds that leave nothing to hit would make any kernel look sound.
static void check_for_hits(const struct subject *subject, const struct easy_rays *easy) {
    int hits = 0;
    FOR_EACH_TRIAL(trial, &easy->plain) {
        hits += trial_truth(trial, subject->habits.contract).hit;
    }
    if (hits < easy->plain.count / 16) {
        fail(STATUS_BAD_INPUT, "--t-min and --t-max: too few rays hit between them to judge by");
    }
}

struct diagnosis diagnose(const struct kernel *kernel, const struct run_settings *settings,
                          struct oracle_counts *counts) {
    struct diagnosis diagnosis = {};
    struct subject *subject = subject_new(kernel, settings);
    struct habits *habits = &subject->habits;
    // It starts with every promise, and loses each as an experiment shows that it can.
    habits->contract.needs_unit = habits->contract.needs_valid = habits->needs_unit_axis = true;
    try_bound_asserts(&diagnosis, subject);
    try_answers(&diagnosis, subject);
    try_thresholds(&diagnosis, subject);

    struct easy_rays easy = easy_rays_new(subject);
    easy_rays_ask(subject, &easy);
    check_for_hits(subject, &easy);
    int before = diagnosis.count;
    try_bounds(&diagnosis, subject, &easy);
    if (diagnosis.count > before) { // those rays were asked with bounds that it no longer gets
        easy_rays_ask(subject, &easy);
    }
    try_faces(&diagnosis, subject, &easy);
    try_lengths(&diagnosis, subject, &easy);
    easy_rays_ask(subject, &easy);
    try_bugs(&diagnosis, subject, &easy);
    diagnosis_note_tried(&diagnosis, "easy rays of every family%s, exact ties, odd inputs",
                         habits->contract.bounds != BOUNDS_NONE ? " with and without bounds" : "");
    for (int i = 0; i < COUNT_OF(later_experiments) && subject->patience > 0; i++) {
        later_experiments[i](&diagnosis, subject, &easy);
    }

    if (subject->death.cause != nullptr) {
        tell_death(&diagnosis, subject);
    }

    diagnosis.contract = habits->contract;
    diagnosis.rays = subject->rays_asked;
    diagnosis.was_cut_short = subject->patience <= 0;
    easy_rays_free(&easy);
    subject_free(subject, counts);
    return diagnosis;
}
