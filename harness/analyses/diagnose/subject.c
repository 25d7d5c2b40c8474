#include "harness/analyses/diagnose/subject.h"

#include "harness/analyses/diagnose/scene.h"
#include "reference/memory.h"

#include <stdlib.h>

// A crash costs a new process, and a hang costs seconds.
constexpr int PATIENCE = 30;
constexpr int HANG_COST = 15;

struct subject *subject_new(const struct kernel *kernel, const struct run_settings *settings) {
    struct subject *subject = allocate(1, sizeof *subject);
    const double *scene = settings->scene[kernel->precision];
    *subject = (struct subject){
        .kernel = kernel,
        .settings = settings,
        .bounds = {scene[COLUMN_T_MIN], scene[COLUMN_T_MAX]},
        .habits = {.contract = kernel->contract,
                   .far_plane = (double)INFINITY,
                   .home = 1,
                   .plain_reach = PLAIN_REACH},
        .patience = PATIENCE,
        .session = kernel->driver->open != nullptr ? kernel->driver->open(kernel) : nullptr,
        .oracle = oracle_new(&settings->engine->pipeline.oracle),
        .batch = allocate(1, sizeof *subject->batch),
        .crossings = allocate(1, sizeof *subject->crossings),
        .answers = allocate(1, sizeof *subject->answers),
    };
    return subject;
}

void subject_free(struct subject *subject, struct oracle_counts *counts) {
    if (subject->kernel->driver->close != nullptr) {
        subject->kernel->driver->close(subject->session);
    }
    if (counts != nullptr) {
        struct oracle_counts own = oracle_counts(subject->oracle);
        *counts = (struct oracle_counts){counts->rays + own.rays, counts->careful + own.careful,
                                         counts->mpfr + own.mpfr, counts->audited + own.audited};
    }
    oracle_free(subject->oracle);
    free(subject->last_death);
    free(subject->death.cause);
    free(subject->batch);
    free(subject->crossings);
    free(subject->answers);
    free(subject);
}

void subject_solve(struct subject *subject, struct trial_list *trials) {
    const struct observer *observer = &subject->settings->engine->pipeline.observer;
    struct cases *cases = &subject->batch->cases;
    for (int first = 0; first < trials->count; first += BATCH) {
        cases->count = 0;
        for (int i = first; i < trials->count && i < first + BATCH; i++) {
            cases_append(cases, &trials->at[i].one, (uint64_t)i + 1);
        }
        int failed_row = 0;
        while (!oracle_solve(subject->oracle, cases, subject->crossings, &failed_row)) {
            if (observer->audit_failed != nullptr) {
                observer->audit_failed(&trials->at[first + failed_row].one);
            }
        }
        for (int row = 0; row < cases->count; row++) {
            trials->at[first + row].crossings = crossings_get(subject->crossings, row);
        }
    }
}

static void hold_bounds(const struct subject *subject, struct ray_case *one) {
    struct contract contract = subject->habits.contract;
    double *bound = &one->value[COLUMN_T_MIN];
    if (!contract_takes_bound(contract, 0) || bound[0] == 0) {
        bound[0] = subject->bounds[0];
    } else if (subject->bounds[0] != 0 || subject->habits.needs_positive_t_min) {
        bound[0] = fmax(bound[0], subject->bounds[0]);
    }
    bound[1] =
        contract_takes_bound(contract, 1) ? fmin(bound[1], subject->bounds[1]) : subject->bounds[1];
    bound[0] = fmin(bound[0], bound[1]);
}

static bool may_ask(const struct habits *habits, const struct trial *trial) {
    const struct ray_case *one = &trial->one;
    int axis = one->shape->axis_column;
    return one->value[COLUMN_T_MIN] < one->value[COLUMN_T_MAX] &&
           (!habits->contract.needs_unit || scene_has_unit(one, COLUMN_D)) &&
           (!habits->needs_unit_axis || axis == NO_COLUMN || scene_has_unit(one, axis)) &&
           (!habits->contract.needs_valid || (trial->crossings.flags & LINE_IS_INVALID) == 0);
}

static void note_death(struct subject *subject, const struct trial *dead) {
    if (subject->death.cause == nullptr) {
        subject->death.trial = *dead;
        subject->death.cause = string_copy(subject->last_death);
    }
}

// Returns the trial on which the kernel died, or nullptr.
static struct trial *ask_batch(struct subject *subject, struct trial *trials, const int *asked) {
    const struct kernel *kernel = subject->kernel;
    struct batch *batch = subject->batch;
    (*VECTOR_PICK(batch_narrow, subject->settings->engine->pipeline.vector_set))(batch);
    struct kernel_death death = kernel_attempt(kernel, subject->session, batch, subject->answers);
    int answered = death.cause != nullptr ? death.row : batch->cases.count;
    for (int row = 0; row < answered; row++) {
        trials[asked[row]].answer =
            (struct answer){subject->answers->hit[row] != 0, subject->answers->t[row]};
        trials[asked[row]].state = TRIAL_ANSWERED;
    }
    subject->rays_asked += (uint64_t)answered;
    if (death.cause == nullptr) {
        return nullptr;
    }
    free(subject->last_death);
    subject->last_death = death.cause;
    subject->patience -= death.is_hang ? HANG_COST : 1;
    trials[asked[death.row]].state = TRIAL_DIED;
    if (subject->patience <= 0) { // what is left untried must not pass for sound
        note_death(subject, &trials[asked[death.row]]);
    }
    return &trials[asked[death.row]];
}

const struct trial *subject_probe(struct subject *subject, struct trial_list *trials) {
    FOR_EACH_TRIAL(trial, trials) {
        hold_bounds(subject, &trial->one);
        trial->state = TRIAL_UNASKED;
    }
    subject_solve(subject, trials);
    struct cases *cases = &subject->batch->cases;
    const struct trial *dead = nullptr;
    for (int next = 0; next < trials->count && dead == nullptr && subject->patience > 0;) {
        int asked[BATCH] = {};
        for (cases->count = 0; next < trials->count && cases->count < BATCH; next++) {
            if (may_ask(&subject->habits, &trials->at[next])) {
                asked[cases->count] = next;
                cases_append(cases, &trials->at[next].one, (uint64_t)next + 1);
            }
        }
        dead = cases->count > 0 ? ask_batch(subject, trials->at, asked) : nullptr;
    }
    return dead;
}

void subject_ask(struct subject *subject, struct trial_list *trials) {
    const struct trial *dead = subject_probe(subject, trials);
    if (dead != nullptr) {
        note_death(subject, dead);
    }
}

struct trial_list subject_ask_changed(struct subject *subject, const struct trial_list *trials,
                                      scene_change *change, double factor) {
    struct trial_list changed = {};
    FOR_EACH_TRIAL(trial, trials) {
        trial_list_add_case(&changed, change(trial->one, factor));
    }
    subject_ask(subject, &changed);
    return changed;
}

void subject_generate(const struct subject *subject, const struct family *family,
                      struct severity_range severity, struct ray_range rays,
                      struct trial_list *trials) {
    const struct run_settings *settings = subject->settings;
    struct generator generator =
        generator_of(subject->kernel->shape, subject->kernel->precision, family, settings->seed,
                     settings->engine->pipeline.vector_set);
    generator.severity = severity;
    struct cases *cases = &subject->batch->cases;
    for (uint64_t index = 0; index < batches_for(rays.count); index++) {
        generator_fill_batch(&generator, rays, index, cases);
        for (int row = 0; row < cases->count; row++) {
            struct ray_case one = scene_scaled(cases_get(cases, row), subject->habits.home);
            one.value[COLUMN_T_MIN] = 0;
            one.value[COLUMN_T_MAX] = (double)INFINITY;
            trial_list_add_case(trials, one);
        }
    }
}

unsigned subject_families(const struct subject *subject) {
    unsigned families = 0;
    for (enum family_id id = 0; id < FAMILIES; id++) {
        families |= (unsigned)family_suits(family_at(id), subject->kernel->shape) << id;
    }
    return families;
}
