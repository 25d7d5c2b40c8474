// The kernel under diagnosis, what has been learnt of it so far, and how it is asked about a ray.
#pragma once

#include "harness/analyses/diagnose/trial.h"
#include "harness/analyses/run/run_plan.h"

constexpr double PLAIN_REACH = 0x1p-11;

// An experiment that finds a convention notes it here, so that no later one reports it again.
struct habits {
    struct contract contract; // cases that break its promises are not asked
    bool needs_unit_axis;
    double tolerance;          // it passes over crossings this near to t_min; zero if none
    bool needs_positive_t_min; // since the tolerance is also its least t
    double far_plane;          // it passes over crossings beyond this t; infinite if none
    double home;               // the power of two by which easy scenes are scaled
    double plain_reach;        // see symptom.h. Longer than PLAIN_REACH for a coarse kernel
    bool has_limit;            // its answers depend on scale
    unsigned bug_symptoms;     // as bits
};

struct subject {
    const struct kernel *kernel;
    const struct run_settings *settings;
    double bounds[2]; // the run's t_min and t_max
    struct habits habits;
    uint64_t rays_asked;
    char *last_death; // such as "crashed (Aborted)"
    int patience;     // each death uses some up. At zero, nothing more is asked
    // The first death that no experiment has explained; `cause` is nullptr if there is none.
    struct {
        struct trial trial;
        char *cause;
    } death;

    void *session;
    struct oracle *oracle;
    struct batch *batch;
    struct crossing_columns *crossings;
    struct answers *answers;
};

// The kernel and the settings must outlive it.
struct subject *subject_new(const struct kernel *kernel, const struct run_settings *settings);

// Adds what its oracle did to `counts`, unless that is nullptr.
void subject_free(struct subject *subject, struct oracle_counts *counts);

// Finds the crossings alone.
void subject_solve(struct subject *subject, struct trial_list *trials);

// Holds each case's bounds within the run's, solves it, and asks the kernel, unless the case breaks
// a promise. If the kernel dies, this returns that trial and leaves the later ones unasked.
const struct trial *subject_probe(struct subject *subject, struct trial_list *trials);

// The same, where a death would be a bug: it is noted in the subject.
void subject_ask(struct subject *subject, struct trial_list *trials);

// Asks about each of the trials again, changed by a factor.
struct trial_list subject_ask_changed(struct subject *subject, const struct trial_list *trials,
                                      struct ray_case (*change)(struct ray_case, double),
                                      double factor);

// Adds a family's rays from `first` on, at the home scale and with the default bounds.
void subject_generate(const struct subject *subject, const struct family *family,
                      struct severity_range severity, struct ray_range rays,
                      struct trial_list *trials);

// The families that suit the subject's shape, as bits.
unsigned subject_families(const struct subject *subject);
