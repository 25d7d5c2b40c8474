// docs/oracle.md explains why each step gives the exact answer.
#include "reference/exact_solve.h"

#include "reference/exact_form.h"
#include "reference/shapes/meeting_tmpl.h"
#include "reference/shapes/scalar_margin_tmpl.h"
#include "reference/ulp.h"

#include <float.h>

constexpr int ESTIMATE_BITS = 127;
// An estimate is at most seven roundings, with no cancellation, from its root.
constexpr int ESTIMATE_GOOD_BITS = ESTIMATE_BITS - 6;
// Everything that a root is compared with fits in this many bits: t_min, t_max, and the points
// where its rounding, or that of its remainder, changes.
constexpr int GRID_BITS = DBL_MANT_DIG + REMAINDER_BITS + 1;

// The sign of root - x, where the root is the lower (0) or upper (1) one.
static int compare_root(const struct form *form, int which, number x) {
    return side_of_root(which, exact_sign(form->a), exact_sign(value_at(form, x)),
                        exact_sign(add(mul(form->a, x), form->h)));
}

// Moves an estimate so that it compares with every point of the grid as its root does.
static void settle_on_grid(const struct form *form, int which, number estimate) {
    if (exact_sign(estimate) == 0 ||
        mpfr_can_round(estimate.value, ESTIMATE_GOOD_BITS, MPFR_RNDN, MPFR_RNDZ, GRID_BITS)) {
        return;
    }
    number point = exact_blank(estimate.pool, GRID_BITS);
    mpfr_set(point.value, estimate.value, MPFR_RNDN);
    int side = compare_root(form, which, point);
    mpfr_set(estimate.value, point.value, MPFR_RNDN);
    if (side > 0) {
        mpfr_nextabove(estimate.value);
    } else if (side < 0) {
        mpfr_nextbelow(estimate.value);
    }
}

static double remainder_in_ulps(number root, double t) {
    if (isinf(t)) {
        return 0;
    }
    number rest = sub(root, exact_from_double(root.pool, t));
    mpfr_mul_2si(rest.value, rest.value, REMAINDER_BITS - ilogb(ulp_of(PRECISION_F64, t)),
                 MPFR_RNDN);
    return (double)mpfr_get_si(rest.value, MPFR_RNDN) / (1 << REMAINDER_BITS);
}

static int compare_with_bound(number root, double t, double bound) {
    return t == bound ? mpfr_cmp_d(root.value, bound) : t > bound ? 1 : -1;
}

static void hand_on(const struct ray_case *one, int which, number root,
                    struct crossings *crossings) {
    bool is_zero = exact_sign(root) == 0;
    double t = is_zero ? 0 : mpfr_get_d(root.value, MPFR_RNDN);
    int to_min = compare_with_bound(root, t, one->value[COLUMN_T_MIN]);
    int to_max = compare_with_bound(root, t, one->value[COLUMN_T_MAX]);
    uint64_t flags = crossing_place(to_min, to_max) | (is_zero ? CROSSING_IS_ZERO : 0);
    if (isnormal(t) && is_turning_point(lanes_of(t))[0]) {
        int outward = mpfr_cmp_d(root.value, t) * (t > 0 ? 1 : -1);
        flags |= outward < 0 ? CROSSING_IS_NEARER : outward > 0 ? CROSSING_IS_FURTHER : 0;
    }
    crossings->flags |= flags << (which * CROSSING_FLAG_SHIFT);
    crossings->t[which] = t;
    crossings->remainder[which] =
        precision_is_wide(one->precision) ? remainder_in_ulps(root, t) : 0;
}

// MPFR is quickest when all operands have one short precision.
static number shortened(number x) {
    number result = exact_blank(x.pool, ESTIMATE_BITS);
    mpfr_set(result.value, x.value, MPFR_RNDN);
    return result;
}

static number estimate_quotient(number x, number y) {
    number quotient = shortened(x);
    mpfr_div(quotient.value, quotient.value, shortened(y).value, MPFR_RNDN);
    return quotient;
}

// q = -(h + sign(h) sqrt(D)), with sign(0) = 1.
static number estimate_q(const struct form *form) {
    number q = shortened(form->discriminant);
    mpfr_sqrt(q.value, q.value, MPFR_RNDN);
    if (exact_sign(form->h) >= 0) {
        mpfr_neg(q.value, q.value, MPFR_RNDN);
    }
    mpfr_sub(q.value, q.value, shortened(form->h).value, MPFR_RNDN);
    return q;
}

// q is that of the form.
static number estimate_root(const struct form *form, int which, number q) {
    bool q_is_lower = (exact_sign(form->h) >= 0) == (exact_sign(form->a) > 0);
    bool is_over_a = exact_sign(form->a) != 0 &&
                     (exact_sign(form->discriminant) == 0 || q_is_lower == (which == 0));
    return is_over_a ? estimate_quotient(q, form->a) : estimate_quotient(form->k, q);
}

static void find_crossings(const struct ray_case *one, const struct outline *outline,
                           const struct meeting *meeting, struct crossings *crossings) {
    number q = {};
    for (int i = 0; i < meeting->count; i++) {
        struct root root = meeting->crossing[i];
        const struct form *form = &outline->form[root.form];
        q = i > 0 && root.form == meeting->crossing[i - 1].form ? q : estimate_q(form);
        number estimate = estimate_root(form, root.which, q);
        settle_on_grid(form, root.which, estimate);
        hand_on(one, i, estimate, crossings);
    }
}

static double find_margin(const struct shape *shape, struct form *form) {
    if (shape->margin == MARGIN_RELATIVE) {
        number ak = mul(form->a, form->k);
        form->margin_scale = exact_sign(ak) > 0 ? add(square(form->h), ak) : form->discriminant;
    }
    if (exact_sign(form->margin_scale) == 0) {
        return NAN;
    }
    if (exact_sign(form->discriminant) == 0) {
        return 0;
    }
    number margin = exact_blank(form->h.pool, MARGIN_BITS);
    int sign = exact_sign(form->discriminant);
    if (shape->margin == MARGIN_COSINE) {
        // Cutting twice is safe: the square of a MARGIN_BITS number fits the first precision.
        number squared = exact_blank(form->h.pool, (mpfr_prec_t)2 * MARGIN_BITS);
        mpfr_div(squared.value, form->discriminant.value, form->margin_scale.value, MPFR_RNDZ);
        mpfr_mul_2ui(squared.value, squared.value, 2, MPFR_RNDZ);
        mpfr_sqrt(margin.value, squared.value, MPFR_RNDZ);
        sign = exact_sign(form->h);
    } else {
        mpfr_div(margin.value, form->discriminant.value, form->margin_scale.value, MPFR_RNDZ);
    }
    return copysign(fmax(fabs(mpfr_get_d(margin.value, MPFR_RNDZ)), DBL_MIN), sign);
}

struct crossings exact_solve(struct exact_pool *pool, const struct ray_case *one) {
    if (case_is_invalid(one)) {
        return crossings_none(LINE_IS_INVALID);
    }
    number value[MAX_COLUMNS];
    exact_values(pool, one, value);
    struct outline outline;
    outline_of(one->shape, value, &outline);
    struct meeting meeting = meeting_of(&outline);
    struct crossings crossings = crossings_none(meeting.flags);
    find_crossings(one, &outline, &meeting, &crossings);
    if (shape_is_bounded(one->shape)) {
        double margin = outline_margin(one->shape, value);
        crossings.margin = isinf(margin) ? (double)NAN : cut_to_margin_bits(lanes_of(margin))[0];
    } else {
        crossings.margin = find_margin(one->shape, outline.form);
    }
    return crossings;
}
