// A kernel that dies on some bound whatever the ray is asserting a promise, and has no bug.
#include "harness/analyses/diagnose/experiments.h"

#include <stdlib.h>

constexpr int RAYS = 3;
constexpr double FINITE_T_MAX = 1e6;

// Whether the kernel dies on each of the rays with these bounds. `dead` gets one of them.
static bool always_dies(struct subject *subject, const struct trial_list *rays, double t_min,
                        double t_max, struct trial *dead) {
    bool dies = true;
    for (int i = 0; i < rays->count && dies; i++) {
        *dead = rays->at[i];
        dead->one.value[COLUMN_T_MIN] = t_min;
        dead->one.value[COLUMN_T_MAX] = t_max;
        dies = subject_probe(subject, &(struct trial_list){1, 1, dead}) != nullptr;
    }
    return dies;
}

// `contract` is nullptr if none makes the promise.
static void tell_need(struct diagnosis *diagnosis, struct subject *subject, struct claim claim,
                      struct trial *dead, const struct contract *contract) {
    char *cause = string_format("needs %s, and %s without", claim.cause, subject->last_death);
    claim.kind = KIND_CONVENTION;
    claim.cause = cause;
    claim.failures = &(struct trial_list){1, 1, dead};
    if (contract != nullptr) {
        diagnosis_adopt(diagnosis, subject, claim, *contract);
    } else {
        diagnosis_add(diagnosis, subject, claim);
    }
    free(cause);
}

static struct contract lacking(const struct subject *subject, enum taken_bounds bound) {
    struct contract contract = subject->habits.contract;
    contract.bounds = (enum taken_bounds)(contract.bounds | bound);
    return contract;
}

static void try_on(struct diagnosis *diagnosis, struct subject *subject,
                   const struct trial_list *rays) {
    const double endless = (double)INFINITY;
    struct trial dead;
    struct trial other;
    if (always_dies(subject, rays, 0, endless, &dead)) {
        if (always_dies(subject, rays, 0, FINITE_T_MAX, &other)) {
            return;
        }
        tell_need(diagnosis, subject,
                  (struct claim){.cause = "a finite t_max", .declare = "--t-max=1e6"}, &dead,
                  nullptr);
        text_add(&diagnosis->declare, " --t-max=1e6");
        subject->bounds[1] = FINITE_T_MAX;
    } else if (always_dies(subject, rays, 0, 4, &dead)) {
        struct contract contract = lacking(subject, BOUNDS_MIN);
        tell_need(diagnosis, subject, (struct claim){.cause = "t_max left as it is"}, &dead,
                  &contract);
    }
    if (always_dies(subject, rays, 0.5, endless, &dead)) {
        struct contract contract = lacking(subject, BOUNDS_MAX);
        tell_need(diagnosis, subject, (struct claim){.cause = "t_min left as it is"}, &dead,
                  &contract);
    } else if (always_dies(subject, rays, -0.5, endless, &dead)) {
        tell_need(diagnosis, subject,
                  (struct claim){.cause = "a t_min that is not negative",
                                 .advice = "Any positive --t-min keeps negative ones from it."},
                  &dead, nullptr);
        subject->habits.needs_positive_t_min = true;
    }
}

void try_bound_asserts(struct diagnosis *diagnosis, struct subject *subject) {
    struct trial_list rays = {};
    subject_generate(subject, family_at(FAMILY_typical), (struct severity_range){1, 3},
                     (struct ray_range){1, RAYS - 1}, &rays);
    subject_generate(subject, family_at(FAMILY_behind), (struct severity_range){0, 1},
                     (struct ray_range){1, 1}, &rays);
    try_on(diagnosis, subject, &rays);
    trial_list_free(&rays);
}
