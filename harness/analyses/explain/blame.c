// The step that has lost the most bits need not be the one to blame: it may only pass on an earlier
// loss, or not matter to the answer. So the search starts at the step that decided the answer, goes
// back through the operand that brought in the most error, and blames the step on that path that
// made the error grow the most.
#include "harness/analyses/explain/blame.h"

#include "reference/exact_pieces.h"
#include "reference/ulp.h"

#include <math.h>

struct operand {
    const struct compared_step *step;
    long double error; // as a share of the terms that it goes into
};

static bool is_root(const struct compared_step *step) {
    return step->computed.step == STEP_t0 || step->computed.step == STEP_t1;
}

// Keeps the operand with the most error. `scale` is in the operand's own units.
static void weigh(const struct compared_steps *steps, enum step name, long double scale,
                  struct operand *worst) {
    const struct compared_step *step = steps_find(steps, name);
    if (step != nullptr && step->error / fabsl(scale) > worst->error) {
        *worst = (struct operand){step, step->error / fabsl(scale)};
    }
}

static void weigh_sum_with_s(const struct compared_steps *steps, struct operand *worst) {
    long double larger = fmaxl(fabsl(steps->exact.h), steps->exact.s);
    weigh(steps, STEP_h, larger, worst);
    if (steps_find(steps, STEP_s) != nullptr) {
        weigh(steps, STEP_s, larger, worst);
    } else {
        weigh(steps, STEP_D, fmaxl(larger * steps->exact.s, 0), worst);
    }
}

// Roots found as q / a and k / q multiply to k / a, however wrong they are.
static bool divides_by_q(const struct compared_steps *steps) {
    const struct compared_step *a = steps_find(steps, STEP_a);
    const struct compared_step *k = steps_find(steps, STEP_k);
    const struct compared_step *t0 = steps_find(steps, STEP_t0);
    const struct compared_step *t1 = steps_find(steps, STEP_t1);
    if (a == nullptr || k == nullptr || t0 == nullptr || t1 == nullptr) {
        return false;
    }
    long double product = step_computed(a) * step_computed(t0) * step_computed(t1);
    return fabsl(product - step_computed(k)) <=
           ldexpl(fabsl(step_computed(k)), 3 - precision_bits(steps->precision));
}

static void weigh_for_root(const struct compared_steps *steps, const struct compared_step *root,
                           struct operand *worst) {
    const struct exact_steps *exact = &steps->exact;
    if (steps_find(steps, STEP_D) == nullptr) { // -k / 2h
        weigh(steps, STEP_h, exact->h, worst);
        weigh(steps, STEP_k, exact->k, worst);
        return;
    }
    const struct compared_step *q = steps_find(steps, STEP_q);
    if (q != nullptr) {
        weigh(steps, STEP_q, q->size, worst);
    } else {
        weigh_sum_with_s(steps, worst);
    }
    // The smaller root may be k / q. Any other is divided by a.
    bool is_smaller = !(root->size >= fabsl(exact->root[0]) && root->size >= fabsl(exact->root[1]));
    bool is_from_k = is_smaller && (q != nullptr || divides_by_q(steps));
    weigh(steps, is_from_k ? STEP_k : STEP_a, is_from_k ? exact->k : exact->a, worst);
}

static void weigh_for_discriminant(const struct compared_steps *steps, struct operand *worst) {
    const struct exact_steps *exact = &steps->exact;
    const struct compared_step *l = steps_find(steps, STEP_l);
    if (l != nullptr) { // a (r^2 - l.l)
        weigh(steps, STEP_l, fmaxl(l->size, sqrtl(fabsl(exact->discriminant / exact->a))), worst);
        weigh(steps, STEP_a, exact->a, worst);
    } else {
        long double larger = fmaxl(exact->h * exact->h, fabsl(exact->a * exact->k));
        weigh(steps, STEP_h, sqrtl(larger), worst);
        weigh(steps, STEP_a, exact->k != 0 ? larger / exact->k : (long double)INFINITY, worst);
        weigh(steps, STEP_k, exact->a != 0 ? larger / exact->a : (long double)INFINITY, worst);
    }
}

// Its step is nullptr if no operand brings in more than a rounding would.
static struct operand worst_operand(const struct compared_steps *steps,
                                    const struct compared_step *step) {
    struct operand worst = {nullptr, ldexpl(1, -precision_bits(steps->precision))};
    if (is_root(step)) {
        weigh_for_root(steps, step, &worst);
    } else if (step->computed.step == STEP_q) {
        weigh_sum_with_s(steps, &worst);
    } else if (step->computed.step == STEP_s) {
        weigh(steps, STEP_D, steps->exact.discriminant, &worst);
    } else if (step->computed.step == STEP_D && !steps->is_rearranged) {
        weigh_for_discriminant(steps, &worst);
    } else if (step->computed.step == STEP_l) {
        const long double *f = steps->exact.f;
        weigh(steps, STEP_a, steps->exact.a, &worst);
        weigh(steps, STEP_h, hypotl(hypotl(f[0], f[1]), f[2]) * sqrtl(steps->exact.a), &worst);
    }
    return worst;
}

static const struct compared_step *trace_back(const struct compared_steps *steps,
                                              const struct compared_step *step) {
    const struct compared_step *culprit = step;
    long double most_growth = 0;
    long double passed_on =
        (long double)INFINITY; // the most of a step's growth that reaches the answer
    while (step != nullptr) {
        struct operand operand = worst_operand(steps, step);
        // A step whose operand is all error has nothing left to lose.
        long double growth = operand.error >= 1 ? 0 : step->error / step->size / operand.error;
        if (fminl(growth, passed_on) > most_growth) {
            most_growth = fminl(growth, passed_on);
            culprit = step;
        }
        passed_on = fminl(passed_on, ldexpl(operand.error, precision_bits(steps->precision)));
        step = operand.step;
    }
    return culprit;
}

static enum cause cause_at(const struct compared_steps *steps, const struct compared_step *step) {
    const struct compared_step *a = steps_find(steps, STEP_a);
    if (isinf(step->error)) {
        bool is_a_zero = a != nullptr && a->computed.value[0] == 0;
        return is_root(step) && is_a_zero ? CAUSE_ZERO_A
               : steps->has_overflowed    ? CAUSE_OVERFLOW
                                          : CAUSE_ZERO_DIVISOR;
    }
    // Below this, the rounding error of a term is itself too small to hold.
    int least = 1 - format_of(steps->precision)->max_exponent + precision_bits(steps->precision);
    if (steps->has_underflowed && step->error < ldexpl(1, least)) {
        return CAUSE_UNDERFLOW;
    }
    if (step->computed.step == STEP_s) { // a square root loses nothing by itself
        return CAUSE_CHOICE;
    }
    return is_root(step) && steps->is_rearranged ? CAUSE_CHOICE : CAUSE_CANCELLATION;
}

static struct blame blame_from(const struct compared_steps *steps,
                               const struct compared_step *start) {
    if (start == nullptr || !(start->error > 0)) {
        return (struct blame){.cause = CAUSE_CHOICE};
    }
    const struct compared_step *culprit = trace_back(steps, start);
    enum cause cause = cause_at(steps, culprit);
    return (struct blame){.cause = cause, .step = cause == CAUSE_CHOICE ? nullptr : culprit};
}

// Whether D was h^2 - k, for a direction that is further from unit length than rounding leaves it.
static bool assumes_unit_wrongly(const struct compared_steps *steps, const struct ray_case *one) {
    return one->shape->id == SHAPE_sphere && steps_find(steps, STEP_a) == nullptr &&
           steps_find(steps, STEP_D) != nullptr &&
           fabsl(steps->exact.a - 1) > ldexpl(8, -precision_bits(one->precision));
}

static bool is_within(const struct ray_case *one, long double t) {
    return t > (long double)one->value[COLUMN_T_MIN] && t < (long double)one->value[COLUMN_T_MAX];
}

static bool is_answer(const struct compared_step *root, struct answer answer,
                      enum precision precision) {
    return answer.hit && precision_round(precision, root->computed.value[0]) == answer.t;
}

// The two were rounded from the same root, to different lengths.
static bool is_same_root(long double root, double t) {
    return fabs((double)root - t) <= ulp_of(PRECISION_F64, t);
}

// Whether an error too small to explain by itself put the root on another side of a bound.
static bool is_rounded_across(const struct compared_step *root, const struct ray_case *one) {
    bool is_across = false;
    for (int column = COLUMN_T_MIN; column <= COLUMN_T_MAX; column++) {
        long double bound = (long double)one->value[column];
        is_across |= (step_computed(root) - bound) * (root->exact[0] - bound) <= 0;
    }
    double ulp = ulp_of(one->precision, (double)root->exact[0]);
    return is_across && root->error > 0 && root->error <= GOOD_ULPS * (long double)ulp;
}

static struct blame blame_root(const struct compared_steps *steps, const struct ray_case *one,
                               const struct compared_step *root) {
    return root != nullptr && is_rounded_across(root, one)
               ? (struct blame){.cause = CAUSE_AT_BOUND, .step = root}
               : blame_from(steps, root);
}

// Either the kernel took a root that it should not have, or it got t* wrong, or it had t* and
// passed it over.
static struct blame blame_roots(const struct compared_steps *steps, const struct ray_case *one,
                                struct answer answer, double t_exact) {
    const struct compared_step *wanted = nullptr;
    for (enum step name = STEP_t0; name <= STEP_t1; name++) {
        const struct compared_step *root = steps_find(steps, name);
        if (root == nullptr) {
            continue;
        }
        if (is_answer(root, answer, one->precision) && !is_within(one, root->exact[0]) &&
            (isnan(t_exact) || !isnan(root->exact[0]) || name == STEP_t0)) {
            // A root that does not exist at all came from dividing by what should be zero.
            enum step divisor = shape_is_flat(one->shape) ? STEP_h : STEP_a;
            bool is_invented = isnan(root->exact[0]) && steps->exact.discriminant >= 0;
            return is_invented ? blame_from(steps, steps_find(steps, divisor))
                               : blame_root(steps, one, root);
        }
        if (wanted == nullptr && is_same_root(root->exact[0], t_exact)) {
            wanted = root;
        }
    }
    bool is_passed_over = wanted != nullptr && is_within(one, step_computed(wanted)) &&
                          !is_answer(wanted, answer, one->precision);
    return blame_root(steps, one, is_passed_over ? nullptr : wanted);
}

static bool has_wrong_sign(const struct compared_steps *steps) {
    const struct compared_step *discriminant = steps_find(steps, STEP_D);
    return discriminant != nullptr &&
           (discriminant->computed.value[0] >= 0) != (steps->exact.discriminant >= 0);
}

// The steps are those of the first form. They are to blame only where t* or the kernel's answer is
// one of its roots; the other pieces and the tests of the outline are not traced.
static struct blame blame_bounded(const struct compared_steps *steps, const struct ray_case *one,
                                  struct answer answer, double t_exact) {
    const struct compared_step *taken = nullptr;
    const struct compared_step *wanted = nullptr;
    for (enum step name = STEP_t1; name >= STEP_t0; name--) {
        const struct compared_step *root = steps_find(steps, name);
        taken = root != nullptr && is_answer(root, answer, one->precision) ? root : taken;
        wanted = root != nullptr && is_same_root(root->exact[0], t_exact) ? root : wanted;
    }
    const struct exact_steps *exact = &steps->exact;
    bool is_on_first =
        is_same_root(exact->root[0], t_exact) || is_same_root(exact->root[1], t_exact);
    if (has_wrong_sign(steps) && (is_on_first || taken != nullptr)) {
        return blame_from(steps, steps_find(steps, STEP_D));
    }
    if (taken != nullptr && taken != wanted) {
        const long double *root = exact->root;
        unsigned clips = exact_pieces(one).beyond[taken->exact[0] == root[1]];
        if (clips != 0 && !isnan(taken->exact[0])) {
            return (struct blame){.cause = CAUSE_KEPT, .clips = clips};
        }
        if (!is_within(one, taken->exact[0])) {
            return blame_roots(steps, one, answer, t_exact);
        }
    }
    if (wanted != nullptr) {
        bool is_dropped =
            !is_answer(wanted, answer, one->precision) && is_within(one, step_computed(wanted));
        return is_dropped ? (struct blame){.cause = CAUSE_DROPPED} : blame_root(steps, one, wanted);
    }
    // A formula that names no root may still have lost enough in s.
    const struct compared_step *s = steps_find(steps, STEP_s);
    bool is_from_s = is_on_first && answer.hit && s != nullptr &&
                     2 * s->error >= fabsl(exact->a * (long double)(answer.t - t_exact));
    return blame_from(steps, is_from_s ? s : nullptr);
}

struct blame blame_find(const struct compared_steps *steps, const struct ray_case *one,
                        struct answer answer, double t_exact) {
    if (shape_is_bounded(one->shape)) {
        struct blame blame = blame_bounded(steps, one, answer, t_exact);
        // A rearranged formula's steps are rescaled to be shown, and that may leave the range.
        bool is_in_doubt = steps->is_rearranged && blame.step != nullptr &&
                           blame.cause != CAUSE_CANCELLATION && blame.cause != CAUSE_AT_BOUND;
        return blame.cause == CAUSE_CHOICE || is_in_doubt ? (struct blame){.cause = CAUSE_UNTRACED}
                                                          : blame;
    }
    const struct compared_step *discriminant = steps_find(steps, STEP_D);
    if (assumes_unit_wrongly(steps, one)) {
        return (struct blame){.cause = CAUSE_NOT_UNIT, .step = discriminant};
    }
    if (has_wrong_sign(steps)) {
        return blame_from(steps, discriminant);
    }
    if (steps_find(steps, STEP_t0) == nullptr) {
        return (struct blame){.cause = CAUSE_UNNAMED};
    }
    return blame_roots(steps, one, answer, t_exact);
}
