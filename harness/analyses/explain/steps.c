#include "harness/analyses/explain/steps.h"

#include <fenv.h>
#include <math.h>
#include <stddef.h>

const char *step_name(enum step step) {
    static const char *const names[STEPS] = {
        [STEP_f] = "f", [STEP_a] = "a", [STEP_h] = "h", [STEP_k] = "k",   [STEP_l] = "l",
        [STEP_D] = "D", [STEP_s] = "s", [STEP_q] = "q", [STEP_t0] = "t0", [STEP_t1] = "t1"};
    return names[step];
}

const struct compared_step *steps_find(const struct compared_steps *steps, enum step step) {
    for (int i = steps->count - 1; i >= 0; i--) {
        if (steps->step[i].computed.step == step) {
            return &steps->step[i];
        }
    }
    return nullptr;
}

// As a passes through zero, one root passes through infinity to the far side of the other.
static bool are_roots_swapped(const struct compared_steps *steps) {
    const struct compared_step *a = steps_find(steps, STEP_a);
    return a != nullptr &&
           step_computed(a) * (steps->exact.a != 0 ? steps->exact.a : -steps->exact.h) < 0;
}

static const long double *exact_value(const struct compared_steps *steps,
                                      const struct traced_step *computed) {
    const struct exact_steps *exact = &steps->exact;
    bool is_swapped = are_roots_swapped(steps);
    // Formulas differ on the sign of a zero h, and a tiny h may have the wrong one.
    bool is_q_positive = computed->value[0] > 0 || (!(computed->value[0] < 0) && exact->h < 0);
    const long double *const values[STEPS] = {
        [STEP_f] = exact->f,
        [STEP_a] = &exact->a,
        [STEP_h] = &exact->h,
        [STEP_k] = &exact->k,
        [STEP_l] = exact->l,
        [STEP_D] = &exact->discriminant,
        [STEP_s] = &exact->s,
        [STEP_q] = &exact->q[is_q_positive],
        [STEP_t0] = &exact->root[is_swapped],
        [STEP_t1] = &exact->root[!is_swapped],
    };
    return values[computed->step];
}

static void compare(struct compared_step *step, const long double *exact) {
    step->size = step->error = isnan(exact[0]) ? (long double)NAN : 0;
    for (int i = 0; i < step->computed.count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): only a vector has a count of 3
        step->exact[i] = exact[i];
        if (!isnan(exact[i])) {
            long double computed = (long double)step->computed.value[i];
            step->size = fmaxl(step->size, fabsl(exact[i]));
            step->error = fmaxl(step->error, isnan(computed) ? (long double)INFINITY
                                                             : fabsl(computed - exact[i]));
        }
    }
}

static double value_of(const struct compared_steps *steps, enum step name) {
    const struct compared_step *step = steps_find(steps, name);
    return step != nullptr ? step->computed.value[0] : (double)NAN;
}

static bool is_same(double x, double y) {
    return x == y || (isnan(x) && isnan(y));
}

// Whether the formula names this root, and it is not (-h -+ s) / a.
static bool is_other_root(const struct compared_steps *steps, enum step root) {
    bool is_other = steps_find(steps, root) != nullptr;
    for (int sign = -1; sign <= 1; sign += 2) {
        double sum = precision_round(steps->precision,
                                     sign * value_of(steps, STEP_s) - value_of(steps, STEP_h));
        is_other &= !is_same(precision_round(steps->precision, sum / value_of(steps, STEP_a)),
                             value_of(steps, root));
    }
    return is_other;
}

// For a bounded shape, whose formulas name what they can of the first form.
static bool is_rearranged(const struct compared_steps *steps) {
    bool lacks_terms = steps_find(steps, STEP_h) == nullptr || steps_find(steps, STEP_k) == nullptr;
    if (lacks_terms || steps_find(steps, STEP_D) == nullptr) {
        return lacks_terms;
    }
    enum precision precision = steps->precision;
    double a = value_of(steps, STEP_a);
    double h = value_of(steps, STEP_h);
    double ak = precision_round(precision, a * value_of(steps, STEP_k));
    double discriminant = precision_round(precision, precision_round(precision, h * h) - ak);
    return !is_same(discriminant, value_of(steps, STEP_D)) || is_other_root(steps, STEP_t0) ||
           is_other_root(steps, STEP_t1);
}

struct compared_steps steps_compare(const struct formula *formula, const struct ray_case *one) {
    struct compared_steps steps = {.precision = one->precision, .exact = exact_steps(one)};
    struct trace trace;
    feclearexcept(FE_UNDERFLOW | FE_OVERFLOW);
    formula_trace(formula->name, one, &trace);
    steps.has_underflowed = fetestexcept(FE_UNDERFLOW) != 0;
    steps.has_overflowed = fetestexcept(FE_OVERFLOW) != 0;
    for (; steps.count < trace.count; steps.count++) {
        steps.step[steps.count].computed = trace.step[steps.count];
    }
    // Where the roots are two arguments of one call, the compiler chose their order.
    for (int i = 1; i < steps.count; i++) {
        if (trace.step[i - 1].step == STEP_t1 && trace.step[i].step == STEP_t0) {
            steps.step[i - 1].computed = trace.step[i];
            steps.step[i].computed = trace.step[i - 1];
        }
    }
    for (int i = 0; i < steps.count; i++) {
        compare(&steps.step[i], exact_value(&steps, &steps.step[i].computed));
    }
    steps.is_rearranged = shape_is_bounded(one->shape) && is_rearranged(&steps);
    return steps;
}

double step_bits_lost(const struct compared_step *step, enum precision precision) {
    int bits = precision_bits(precision);
    if (isnan(step->error) || step->error == 0) {
        return (double)step->error;
    }
    // With no least exponent, so that bits lost to underflow count.
    long double half_ulp = step->size > 0 ? ldexpl(1, ilogbl(step->size) - bits) : 0;
    return fmin(fmax(ceil((double)log2l(step->error / half_ulp)), 0), bits) + 0.0;
}
