#include "harness/analyses/search/shorten.h"

#include "harness/engine/tally.h"
#include "reference/exact_form.h"
#include "reports/analyses/digits.h"
#include "reports/base/fail.h"

#include <stdlib.h>

// How far any of the case's numbers, each form's a, h and k, and its margin may move. A family's
// severity is a ratio of such things, so this keeps the case in the family.
constexpr double TOLERANCE = 0.01;
constexpr double KEPT_ERROR = 0.999;

struct shortener {
    struct cases candidates;
    struct pipeline *pipeline;
    enum outcome outcome;
    struct worst_case first; // as the search found it
    struct exact_pool *first_pool, *pool;
    struct outline first_outline;
};

static bool is_close(double x, double first) {
    return x == first || fabs(x - first) <= TOLERANCE * fabs(first) || (isnan(x) && isnan(first));
}

static bool is_exactly_close(number x, number first) {
    MPFR_DECL_INIT(ratio, 53);
    mpfr_div(ratio, x.value, first.value, MPFR_RNDN);
    return mpfr_equal_p(x.value, first.value) || is_close(mpfr_get_d(ratio, MPFR_RNDN), 1);
}

static void find_outline(struct exact_pool *pool, const struct ray_case *one,
                         struct outline *outline) {
    number value[MAX_COLUMNS];
    exact_values(pool, one, value);
    outline_of(one->shape, value, outline);
}

static bool has_close_forms(const struct shortener *shortener, const struct ray_case *one) {
    struct outline outline;
    find_outline(shortener->pool, one, &outline);
    bool are_close = true;
    for (int i = 0; i < one->shape->form_count && are_close; i++) {
        const struct form *form = &outline.form[i];
        const struct form *first = &shortener->first_outline.form[i];
        are_close = is_exactly_close(form->a, first->a) && is_exactly_close(form->h, first->h) &&
                    is_exactly_close(form->k, first->k);
    }
    return are_close;
}

static bool survives(const struct shortener *shortener, const struct judged_batch *judged,
                     int row) {
    const struct worst_case *first = &shortener->first;
    enum outcome outcome = shortener->outcome;
    double ulp = verdict_ulp(judged->kernel, row);
    double margin = judged->crossings.margin[row];
    // An error that falls to the bin below, as from 0.501 to 0.499, tells another story.
    if (verdict_outcome(judged->kernel, row) != outcome || !is_close(margin, first->margin) ||
        ulp < KEPT_ERROR * first->ulp || (ulp < first->ulp && ulp_bin(ulp) < ulp_bin(first->ulp))) {
        return false;
    }
    struct ray_case one = cases_get(judged->cases, row);
    return !case_is_invalid(&one) && has_close_forms(shortener, &one);
}

// Returns whether the column got shorter.
static bool shorten_column(struct shortener *shortener, struct ray_case *one, int column,
                           struct worst_case *found) {
    double x = one->value[column];
    struct ray_case candidate = *one;
    shortener->candidates.count = 0;
    for (int digits = 1, now = digits_needed(one->precision, x); digits < now; digits++) {
        candidate.value[column] = digits_round(one->precision, x, digits);
        if (is_close(candidate.value[column], shortener->first.value[column])) {
            cases_append(&shortener->candidates, &candidate, found->ray);
        }
    }
    if (shortener->candidates.count == 0) {
        return false;
    }
    const struct judged_batch *judged = pipeline_judge(shortener->pipeline, &shortener->candidates);
    for (int row = 0; row < judged->cases->count; row++) {
        if (survives(shortener, judged, row)) {
            *found = judged_case(judged, 0, row);
            *one = cases_get(judged->cases, row);
            return true;
        }
    }
    return false;
}

// Whether another of the shape's points has the same coordinate, as in a shape square to the axes.
static bool is_shared(const struct ray_case *one, int column) {
    int first = COLUMN_SHAPE + (column - COLUMN_SHAPE) % 3;
    int end = COLUMN_SHAPE + 3 * (one->shape->id == SHAPE_capsule ? 2 : one->shape->point_count);
    int equals = 0;
    for (int other = first; other < end && column >= COLUMN_SHAPE && column < end; other += 3) {
        equals += one->value[other] == one->value[column];
    }
    return equals > 1;
}

// A kernel may take d, n or u to have unit length, and would then fail for another reason.
static bool may_change(const struct generator *generator, int column) {
    const struct shape *shape = generator->shape;
    int own = column - COLUMN_SHAPE;
    bool is_axis = shape->axis_column != NO_COLUMN && column >= shape->axis_column &&
                   column < shape->axis_column + 3;
    return column < COLUMN_D || (own >= 0 && !is_axis && (generator->pinned >> own & 1) == 0);
}

void shorten(struct pool *pool, const struct generator *generator, enum outcome outcome,
             struct worst_case *found) {
    struct ray_case one = {.shape = generator->shape, .precision = generator->precision};
    memcpy(one.value, found->value, sizeof one.value);
    if (case_is_invalid(&one)) {
        return;
    }
    struct shortener *shortener = allocate(1, sizeof *shortener);
    shortener->pipeline = pool_pipeline(pool);
    shortener->outcome = outcome;
    shortener->first = *found;
    shortener->first_pool = exact_pool_new();
    shortener->pool = exact_pool_new();
    find_outline(shortener->first_pool, &one, &shortener->first_outline);
    for (bool got_shorter = true; got_shorter;) {
        got_shorter = false;
        for (int column = shape_case_columns(one.shape) - 1; column >= 0; column--) {
            got_shorter |= may_change(generator, column) && !is_shared(&one, column) &&
                           shorten_column(shortener, &one, column, found);
        }
    }
    exact_pool_free(shortener->first_pool);
    exact_pool_free(shortener->pool);
    free(shortener);
}
