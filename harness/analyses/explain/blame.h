// Finds the step at which a built-in kernel lost its answer.
#pragma once

#include "harness/analyses/explain/steps.h"
#include "reports/base/text.h"
#include "reports/run/excuse.h"

enum cause {
    CAUSE_CANCELLATION,
    CAUSE_OVERFLOW,
    CAUSE_UNDERFLOW,
    CAUSE_ZERO_A,
    CAUSE_ZERO_DIVISOR, // any other
    CAUSE_NOT_UNIT,     // the formula takes a as 1
    CAUSE_AT_BOUND,     // ordinary rounding took a root across t_min or t_max
    CAUSE_CHOICE,       // no step: a threshold, a tolerance or the order of the roots
    CAUSE_UNNAMED,      // no step: the formula names too few
    // For a bounded shape, whose trace follows only the first form:
    CAUSE_KEPT,     // no step: it kept a root that is clipped away
    CAUSE_DROPPED,  // no step: it had t* within the interval, and did not report it
    CAUSE_UNTRACED, // no step can be shown to be at fault
};

struct blame {
    enum cause cause;
    const struct compared_step *step; // nullptr if there is none
    unsigned clips;                   // for CAUSE_KEPT, the forms that cut the root away
};

// For an answer that is wrong. `t_exact` is t* under the kernel's contract; NaN if there is none.
struct blame blame_find(const struct compared_steps *steps, const struct ray_case *one,
                        struct answer answer, double t_exact);

// In a sentence or two.
void blame_add_text(struct text *out, struct blame blame, const struct compared_steps *steps,
                    const struct shape *shape);
