// What is wrong with an answer, once all that a slightly different scene would give is excused.
//
// A reach says how different: see jiggler_of. The subject's plain reach is thousands of times
// what rounding does, so an answer that is wrong at that reach is plainly wrong. The rounding
// reach is a generous input floor, and an answer that is wrong there has lost what the inputs hold.
#pragma once

#include "harness/analyses/diagnose/subject.h"

enum symptom {
    SYMPTOM_NONE,
    SYMPTOM_WRONG_T, // a hit that is at no crossing, where there is a true hit
    SYMPTOM_PHANTOM, // the same, where there is none
    SYMPTOM_MISS,
    SYMPTOM_LATER_ROOT,   // a crossing after the true hit
    SYMPTOM_WRONG_FACE,   // a crossing within the bounds that the contract passes over
    SYMPTOM_BEFORE_T_MIN, // a hit out of bounds
    SYMPTOM_AFTER_T_MAX,
    SYMPTOM_NON_FINITE,
    SYMPTOMS,
};

double rounding_reach_of(const struct subject *subject);

// How far a t near this one may be off at this reach, if the scene is well conditioned.
double t_tolerance(const struct trial *trial, double t, double reach);

// Whether the kernel answered, and agrees with the truth under this contract. It excuses nothing.
bool agrees_under(const struct trial *trial, struct contract contract, double reach);

// The same at the plain reach, under the subject's contract.
bool is_right(const struct subject *subject, const struct trial *trial);
bool is_right_hit(const struct subject *subject, const struct trial *trial);

// Whether the subject's tolerance or far plane decides this ray.
bool is_cut_by_habit(const struct subject *subject, const struct trial *trial);

// None for a trial that has no answer.
enum symptom symptom_of(struct subject *subject, const struct trial *trial, double reach);
bool is_plainly_wrong(struct subject *subject, const struct trial *trial);

// Those of the trials that have a symptom at this reach, up to `most`.
struct trial_list failures_among(struct subject *subject, const struct trial_list *trials,
                                 double reach, int most);
