#include "harness/analyses/bounce/cures.h"

#include "reports/base/number.h"

#include <stdio.h>

struct extent {
    double least, most;
};

// Of each hit's largest coordinate, along the ray from its origin. The shape's lengths may raise
// the most.
static struct extent extent_of(const struct judged_batch *sample) {
    struct extent extent = {HUGE_VAL, 0};
    for (int row = 0; row < sample->cases->count; row++) {
        struct ray_case one = cases_get(sample->cases, row);
        double t = sample->kernel->truths->t[row];
        double reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            double o = one.value[COLUMN_O + axis];
            reach = fmax(reach, fmax(fabs(o), fabs(o + t * one.value[COLUMN_D + axis])));
        }
        if (reach > 0 && isfinite(reach) && !case_is_invalid(&one)) {
            extent = (struct extent){fmin(extent.least, reach), fmax(extent.most, reach)};
            for (int i = 0; i < one.shape->column_count; i++) {
                double length = fabs(one.value[COLUMN_SHAPE + i]);
                extent.most =
                    fmax(extent.most, one.shape->columns[i].length_power == 1 ? length : 0);
            }
        }
    }
    return extent.most > 0 ? extent : (struct extent){1, 1};
}

// 1, 2 or 5 times a power of ten, three to a decade. NaN if the precision cannot hold it.
static double round_number(enum precision precision, int rung) {
    int decade = (int)floor(rung / 3.0);
    char text[NUMBER_CAPACITY];
    snprintf(text, sizeof text, "%ce%d", "125"[rung - 3 * decade], decade);
    double x = 0;
    bool fits = number_read(text, precision, &x) == nullptr &&
                number_read(text, PRECISION_F64, &x) == nullptr;
    return fits ? x : (double)NAN;
}

// Where there would be too many, the smallest give way: the largest rays set the answer.
static void add_round_numbers(struct trials *trials, enum precision precision, enum method method,
                              struct extent extent) {
    int last = (int)ceil(3 * log10(extent.most)) + 1;
    int first = (int)floor(3 * (log10(extent.least) - (precision_bits(precision) + 1) * log10(2)));
    for (int rung = last - first < MOST_EPSILONS ? first : last - MOST_EPSILONS + 1; rung <= last;
         rung++) {
        double epsilon = round_number(precision, rung);
        if (!isnan(epsilon)) {
            trials->trial[trials->count++] = (struct trial){.cure = {method, epsilon}};
        }
    }
}

void trials_plan(const struct judged_batch *sample, struct contract contract,
                 struct trials *trials) {
    enum precision precision = sample->cases->precision;
    struct extent extent = extent_of(sample);
    trials->count = 1;
    trials->trial[0] = (struct trial){.cure = {METHOD_NONE, 0}};
    if (contract_takes_bound(contract, 0)) {
        add_round_numbers(trials, precision, METHOD_T_MIN, extent);
    }
    add_round_numbers(trials, precision, METHOD_FIXED, extent);
    add_round_numbers(trials, precision, METHOD_SCALED, (struct extent){1, 0.25});
    for (int bits = 0; bits <= precision_bits(precision) - 3; bits++) {
        trials->trial[trials->count++] = (struct trial){.cure = {METHOD_ULPS, ldexp(1, bits)}};
    }
}

void trials_add(struct trials *sum, const struct trials *part) {
    sum->has_target |= part->has_target;
    for (int i = 0; i < sum->count; i++) {
        struct trial *to = &sum->trial[i];
        const struct trial *from = &part->trial[i];
        to->rays += from->rays;
        to->self_hits[REFLECTED] += from->self_hits[REFLECTED];
        to->self_hits[TRANSMITTED] += from->self_hits[TRANSMITTED];
        to->exact_self_hits += from->exact_self_hits;
        to->real_hits += from->real_hits;
        to->lost_hits += from->lost_hits;
        to->largest_step = fmax(to->largest_step, from->largest_step);
    }
}
