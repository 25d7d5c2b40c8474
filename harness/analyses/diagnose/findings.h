// What a diagnosis has found about one kernel.
#pragma once

#include "harness/analyses/diagnose/subject.h"

// In the order in which they are shown.
enum finding_kind { KIND_BUG, KIND_CONVENTION, KIND_LIMIT, KIND_LOSS, FINDING_KINDS };

struct diagnosis_finding {
    enum finding_kind kind;
    char *cause;      // follows "it": "hits spheres that are behind the origin"
    char *advice;     // whole sentences
    const char *cure; // the built-in kernel that was measured to cure it; "" if none
    char *evidence;   // what the kernel and the oracle say of the simplest ray
    char *explain;    // the command for that ray
};

struct diagnosis {
    int count;
    struct diagnosis_finding *finding;
    uint64_t rays;
    struct text tried;        // the experiments that were made, with commas between
    struct contract contract; // with all of its conventions
    struct text declare;      // the bounds that describe the rest of them, each after a space
    bool was_cut_short;       // the kernel died too often
};

// A finding as an experiment makes it.
struct claim {
    enum finding_kind kind;
    const char *cause, *advice; // the advice may be nullptr
    const char *declare;        // the options that describe a convention; may be nullptr
    const struct trial_list *failures;
    double reach;           // at which they fail; zero for the plain reach
    uint64_t circumstances; // which the simplest ray must keep
    bool keeps_t;           // and about the t of its first crossing
    bool keeps_ray;         // simpler numbers could fail for another cause
    const char *cure;       // if the experiment has sought one itself; "" if it found none
};

// Finds the simplest ray and, unless it is a convention, the cure. Call it before the subject's
// habits excuse the failures, of which there must be one at least.
void diagnosis_add(struct diagnosis *diagnosis, struct subject *subject, struct claim claim);

// For a convention that is a change to the subject's contract, which it then makes.
void diagnosis_adopt(struct diagnosis *diagnosis, struct subject *subject, struct claim claim,
                     struct contract contract);

[[gnu::format(printf, 2, 3)]]
void diagnosis_note_tried(struct diagnosis *diagnosis, const char *format, ...);

int diagnosis_count(const struct diagnosis *diagnosis, enum finding_kind kind);
void diagnosis_free(struct diagnosis *diagnosis);
