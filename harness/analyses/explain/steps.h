// A built-in kernel's steps on one ray, each beside its true value.
#pragma once

#include "harness/kernels/formula.h"
#include "reference/exact_steps.h"

struct compared_step {
    struct traced_step computed;
    long double exact[3]; // NaN if there is no such value
    // For a vector, of its largest component. An infinite or NaN result has an infinite error.
    long double size, error;
};

struct compared_steps {
    enum precision precision;
    struct exact_steps exact;
    // The formula does not make its root or its D from the steps that it names, in the usual way.
    bool is_rearranged;
    bool has_underflowed, has_overflowed; // anywhere in the formula
    int count;
    struct compared_step step[2 * STEPS];
};

static inline long double step_computed(const struct compared_step *step) {
    return (long double)step->computed.value[0];
}

// The case must not be invalid.
struct compared_steps steps_compare(const struct formula *formula, const struct ray_case *one);

// The last time that the formula named this step; nullptr if it never did.
const struct compared_step *steps_find(const struct compared_steps *steps, enum step step);

// 0 if it is correctly rounded, up to all the precision's bits. NaN if there is no exact value.
double step_bits_lost(const struct compared_step *step, enum precision precision);

const char *step_name(enum step step);
