#include "harness/analyses/explain/blame.h"

#include "harness/rays/shape_words.h"

#include <math.h>

static const char *title_of(enum step step) {
    return step == STEP_D    ? "D, the discriminant"
           : step == STEP_l  ? "l, the closest approach"
           : step == STEP_t0 ? "the root t0"
           : step == STEP_t1 ? "the root t1"
                             : step_name(step);
}

// The two terms whose difference a step is, with the size of the larger and of the difference.
struct difference {
    const char *terms; // nullptr if they are not known
    long double larger, result;
};

static long double length_of(const long double v[3]) {
    return hypotl(hypotl(v[0], v[1]), v[2]);
}

static struct difference difference_at(const struct compared_steps *steps,
                                       const struct compared_step *step) {
    const struct exact_steps *exact = &steps->exact;
    enum step name = step->computed.step;
    if (steps->is_rearranged) {
        return (struct difference){};
    }
    if (name == STEP_D && steps_find(steps, STEP_l) != nullptr) {
        return (struct difference){"r^2 and l.l", length_of(exact->l) * length_of(exact->l),
                                   exact->discriminant / exact->a};
    }
    if (name == STEP_D) {
        return (struct difference){"h^2 and a k", exact->h * exact->h, exact->discriminant};
    }
    if (name == STEP_l) {
        return (struct difference){"f and (h/a) d", length_of(exact->f), length_of(exact->l)};
    }
    if (name >= STEP_t0 && steps_find(steps, STEP_D) != nullptr &&
        steps_find(steps, STEP_q) == nullptr) {
        return (struct difference){"|h| and s", exact->s, exact->a * step->exact[0]};
    }
    return (struct difference){};
}

static void add_cancellation(struct text *out, const struct compared_steps *steps,
                             const struct compared_step *step) {
    struct difference difference = difference_at(steps, step);
    long double bits = floorl(log2l(difference.larger / fabsl(difference.result)));
    bool is_root = step->computed.step >= STEP_t0;
    if (difference.terms == nullptr ? is_root : !(bits >= 1)) {
        text_add(out, "rounding. Nothing cancels there.");
        return;
    }
    text_add(out, "cancellation. ");
    if (difference.terms == nullptr) {
        text_add(out, "Its terms are far larger than their sum, and so are their rounding errors.");
    } else if (isinf(bits)) {
        text_add_format(out, "%s are equal, and only their rounding errors are left.",
                        difference.terms);
    } else {
        text_add_format(out, "%s agree in their first %.0Lf bits, and %s has %d.", difference.terms,
                        bits, precision_name(steps->precision), precision_bits(steps->precision));
    }
}

static void add_without_step(struct text *out, struct blame blame, const struct shape *shape) {
    switch (blame.cause) {
    case CAUSE_CHOICE:
        text_add(out, "Lost in a choice, not in the arithmetic: the formula's threshold, "
                      "tolerance, contract or order of roots.");
        break;
    case CAUSE_KEPT:
        text_add(out, "Lost at the outline: the formula kept a root that lies beyond ");
        shape_add_parts(out, shape, blame.clips);
        text_add(out, ".");
        break;
    case CAUSE_DROPPED:
        text_add(out, "Lost in a test: the formula had the root within the interval and dropped "
                      "it, at the outline or by a threshold or a rule of its own.");
        break;
    case CAUSE_UNTRACED:
        text_add(out, "These steps do not show where the answer was lost.");
        break;
    default:
        text_add(out, "Lost at a step that the formula does not name.");
    }
}

void blame_add_text(struct text *out, struct blame blame, const struct compared_steps *steps,
                    const struct shape *shape) {
    if (blame.step == nullptr) {
        add_without_step(out, blame, shape);
        return;
    }
    text_add_format(out, "Lost at %s: ", title_of(blame.step->computed.step));
    const char *precision = precision_name(steps->precision);
    switch (blame.cause) {
    case CAUSE_CANCELLATION:
        add_cancellation(out, steps, blame.step);
        break;
    case CAUSE_OVERFLOW:
        text_add_format(out, "overflow. It, or one of its terms, is too large for %s.", precision);
        break;
    case CAUSE_UNDERFLOW:
        text_add_format(out, "underflow. Its terms are too small for %s.", precision);
        break;
    case CAUSE_ZERO_DIVISOR:
        text_add(out, "the formula divides by a value that came out as 0.");
        break;
    case CAUSE_ZERO_A:
        text_add(out, "a is 0, and the formula divides by it.");
        break;
    case CAUSE_NOT_UNIT:
        text_add_format(out, "the formula needs a direction of length 1, and this one has %.9Lg.",
                        sqrtl(steps->exact.a));
        break;
    case CAUSE_AT_BOUND:
        text_add(out, "it is so near t_min or t_max that ordinary rounding took it across.");
        break;
    default:
        break;
    }
}
