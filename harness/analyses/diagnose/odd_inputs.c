// Inputs that a caller can fairly be asked not to pass: invalid cases, negative radii, and shapes
// with no size. To go wrong on them, or to assert, is a convention.
#include "harness/analyses/diagnose/experiments.h"

#include <stdlib.h>

// Reports the failures among these cases that no bug accounts for, as the kernel's needing `need`.
// `contract` is nullptr if none says that.
static void try_cases(struct diagnosis *diagnosis, struct subject *subject,
                      struct trial_list *cases, const char *need, const struct contract *contract) {
    const struct trial *dead = subject_probe(subject, cases);
    struct trial_list failures = {};
    FOR_EACH_TRIAL(trial, cases) {
        enum symptom symptom = dead == nullptr && failures.count < BATCH
                                   ? symptom_of(subject, trial, subject->habits.plain_reach)
                                   : SYMPTOM_NONE;
        if (trial == dead ||
            (symptom != SYMPTOM_NONE && (subject->habits.bug_symptoms >> symptom & 1) == 0)) {
            trial_list_add(&failures, trial);
        }
    }
    if (failures.count > 0) {
        char *cause = dead != nullptr
                          ? string_format("needs %s, and %s without", need, subject->last_death)
                          : string_format("needs %s", need);
        struct claim claim = {KIND_CONVENTION, cause, .failures = &failures};
        if (contract != nullptr) {
            diagnosis_adopt(diagnosis, subject, claim, *contract);
        } else {
            claim.advice = "See to that before the call. No contract says it.";
            diagnosis_add(diagnosis, subject, claim);
        }
        free(cause);
    }
    trial_list_free(&failures);
}

void try_odd_inputs(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    struct trial_list right = easy_rays_right(subject, easy, 2 * BATCH);
    struct trial_list negative = {};
    FOR_EACH_TRIAL(trial, &right) {
        for (int column = COLUMN_SHAPE; column < shape_case_columns(trial->one.shape); column++) {
            if (column_is_radius(trial->one.shape, column)) {
                struct ray_case one = trial->one;
                one.value[column] *= -1;
                trial_list_add_case(&negative, one);
            }
        }
    }
    try_cases(diagnosis, subject, &negative, "a radius that is not negative", nullptr);
    try_cases(diagnosis, subject, &easy->collapsed, "a shape that has not collapsed to no size",
              nullptr);

    struct contract valid = subject->habits.contract;
    valid.needs_valid = true;
    subject->habits.contract.needs_valid = subject->kernel->contract.needs_valid;
    try_cases(diagnosis, subject, &easy->invalid,
              "valid input, with no NaN, infinity or zero vector", &valid);
    trial_list_free(&negative);
    trial_list_free(&right);
}
