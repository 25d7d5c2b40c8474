#include "harness/analyses/diagnose/witness.h"

#include "harness/analyses/diagnose/circumstance.h"
#include "harness/analyses/diagnose/scene.h"
#include "harness/analyses/diagnose/symptom.h"
#include "reference/memory.h"
#include "reports/analyses/digits.h"

#include <math.h>

constexpr int MOST_PASSES = 4;

static int cost_of_number(enum precision precision, double x) {
    if (x == 0 || !isfinite(x)) {
        return signbit(x) ? 2 : 0;
    }
    return 3 * digits_needed(precision, x) + (x < 0) + (x != trunc(x)) + (fabs(x) != 1);
}

static int cost_of(const struct ray_case *one) {
    int cost = 0;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        cost += cost_of_number(one->precision, one->value[column]);
    }
    return cost;
}

struct trial witness_choose(const struct trial_list *failures) {
    struct trial best = failures->at[0];
    int least = INT32_MAX;
    FOR_EACH_TRIAL(trial, failures) {
        // A reader would put the failure down to whatever is special about its ray.
        int cost = cost_of(&trial->one) +
                   100 * __builtin_popcountll(circumstances_of(trial) & special_circumstances());
        if (cost < least) {
            least = cost;
            best = *trial;
        }
    }
    return best;
}

struct simplifier {
    struct subject *subject;
    struct trial witness;
    double reach;
    enum symptom symptom;
    uint64_t kept, barred; // circumstances
    double t;              // NaN if it need not be kept
    struct trial_list candidates;
};

// At another scale, it could fail for another cause.
static bool is_like(double x, double old) {
    return x <= 8 * old && old <= 8 * x;
}

static bool is_same_kind(const struct ray_case *one, const struct ray_case *old) {
    if (case_is_invalid(one) || case_is_invalid(old)) {
        return case_is_invalid(one) == case_is_invalid(old) &&
               (scene_length(one, COLUMN_D) == 0) == (scene_length(old, COLUMN_D) == 0);
    }
    return is_like(scene_size(one), scene_size(old)) &&
           is_like(scene_extent(one), scene_extent(old)) &&
           scene_has_negative_radius(one) == scene_has_negative_radius(old);
}

static void offer(struct simplifier *simplifier, struct ray_case one) {
    for (int column = 0; column < shape_case_columns(one.shape); column++) {
        one.value[column] = precision_round(one.precision, one.value[column]);
    }
    const struct ray_case *old = &simplifier->witness.one;
    if (cost_of(&one) < cost_of(old) && one.value[COLUMN_T_MIN] < one.value[COLUMN_T_MAX] &&
        is_same_kind(&one, old)) {
        trial_list_add_case(&simplifier->candidates, one);
    }
}

// Takes the first candidate that still shows the finding.
static bool settle(struct simplifier *simplifier) {
    bool is_taken = false;
    subject_probe(simplifier->subject, &simplifier->candidates);
    FOR_EACH_TRIAL(trial, &simplifier->candidates) {
        if (!is_taken &&
            (isnan(simplifier->t) || fabs(trial->crossings.t[0] / simplifier->t - 1) < 0.3) &&
            (circumstances_of(trial) & (simplifier->kept | simplifier->barred)) ==
                simplifier->kept &&
            symptom_of(simplifier->subject, trial, simplifier->reach) == simplifier->symptom) {
            simplifier->witness = *trial;
            is_taken = true;
        }
    }
    simplifier->candidates.count = 0;
    return is_taken;
}

static void offer_numbers(struct simplifier *simplifier, int column) {
    struct ray_case one = simplifier->witness.one;
    double x = one.value[column];
    double unit = pow(10, floor(log10(fabs(x))));
    const double simple[] = {column == COLUMN_T_MAX ? (double)INFINITY : 0, copysign(unit, x),
                             round(x), unit * floor(x / unit), unit * ceil(x / unit)};
    for (int i = 0; i < COUNT_OF(simple) && isfinite(x); i++) {
        one.value[column] = x == 0 ? 0 : simple[i];
        offer(simplifier, one);
    }
    for (int digits = 2; isfinite(x) && digits < digits_needed(one.precision, x); digits++) {
        one.value[column] = digits_round(one.precision, x, digits);
        offer(simplifier, one);
    }
}

// Unit vectors with short decimals, turned to lie near the one that is there. A new direction
// swings the ray about its crossing, so that it still meets the shape.
static void offer_unit_vectors(struct simplifier *simplifier, int column) {
    static const double short_units[][3] = {
        {1, 0, 0}, {0.8, 0.6, 0}, {0.96, 0.28, 0}, {0.8, 0.48, 0.36}, {0.64, 0.6, 0.48}};
    const struct trial *witness = &simplifier->witness;
    const double *old = &witness->one.value[column];
    double pivot =
        column == COLUMN_D && isfinite(witness->crossings.t[0]) ? witness->crossings.t[0] : 0;
    for (int i = 0; i < COUNT_OF(short_units); i++) {
        struct ray_case one = scene_advanced(witness->one, pivot);
        for (int axis = 0; axis < 3; axis++) {
            int rank = 0;
            for (int other = 0; other < 3; other++) {
                rank += fabs(old[other]) > fabs(old[axis]) ||
                        (fabs(old[other]) == fabs(old[axis]) && other < axis);
            }
            double x = short_units[i][rank];
            one.value[column + axis] = x == 0 ? 0 : copysign(x, old[axis]);
        }
        offer(simplifier, scene_advanced(one, -pivot));
    }
}

// Moves every point by the same step, so that the shape's first is at the world's origin. A shape
// whose place is in other numbers becomes another shape, which does no harm.
static void offer_centred(struct simplifier *simplifier) {
    const struct ray_case *old = &simplifier->witness.one;
    struct ray_case one = *old;
    if (!group_is_point(one.shape, shape_group_at(one.shape, COLUMN_SHAPE))) {
        return;
    }
    for (int column = 0; column < shape_case_columns(one.shape);) {
        struct column_group group = shape_group_at(one.shape, column);
        for (int axis = 0; axis < 3 && group_is_point(one.shape, group); axis++) {
            one.value[column + axis] -= old->value[COLUMN_SHAPE + axis];
        }
        column += group.count;
    }
    offer(simplifier, one);
}

static bool simplify_once(struct simplifier *simplifier) {
    const struct ray_case *one = &simplifier->witness.one;
    offer_centred(simplifier);
    bool got_simpler = settle(simplifier);
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        bool is_vector =
            column == COLUMN_D || (column != NO_COLUMN && column == one->shape->axis_column);
        if (is_vector && scene_has_unit(one, column)) {
            offer_unit_vectors(simplifier, column);
            got_simpler |= settle(simplifier);
            for (int axis = 0; axis < 3; axis++) { // a zero loses its sign
                if (one->value[column + axis] == 0) {
                    offer_numbers(simplifier, column + axis);
                    got_simpler |= settle(simplifier);
                }
            }
            column += 2;
        } else {
            offer_numbers(simplifier, column);
            got_simpler |= settle(simplifier);
        }
    }
    return got_simpler;
}

struct trial witness_simplify(struct subject *subject, struct trial witness, double reach,
                              uint64_t circumstances, bool keeps_t) {
    uint64_t own = circumstances_of(&witness);
    struct simplifier simplifier = {
        .subject = subject,
        .witness = witness,
        .reach = reach,
        .symptom = symptom_of(subject, &witness, reach),
        .t = keeps_t ? witness.crossings.t[0] : (double)NAN,
        .kept = own & circumstances,
        .barred = ~own & special_circumstances(),
    };
    bool can_try = simplifier.symptom != SYMPTOM_NONE;
    for (int pass = 0; pass < MOST_PASSES && can_try; pass++) {
        can_try = simplify_once(&simplifier);
    }
    trial_list_free(&simplifier.candidates);
    return simplifier.witness;
}
