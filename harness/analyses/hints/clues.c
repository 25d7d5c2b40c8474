#include "harness/analyses/hints/clues.h"

#include "reports/base/fail.h"

#include <stdlib.h>

struct inquiry {
    struct error_scale error_scale;
    struct verdicts verdicts;
    struct cases normalised;
    const struct pool *pool;
    struct lineup runnable;    // all but the result columns
    struct pipeline *pipeline; // nullptr until it is needed
};

struct inquiry *inquiry_new(const struct pool *pool) {
    struct inquiry *inquiry = allocate(1, sizeof *inquiry);
    inquiry->pool = pool;
    inquiry->runnable = *pool->lineup;
    inquiry->runnable.count = 0;
    for (int i = 0; i < pool->lineup->count; i++) {
        if (is_runnable(&pool->lineup->kernel[i])) {
            inquiry->runnable.kernel[inquiry->runnable.count++] = pool->lineup->kernel[i];
        }
    }
    return inquiry;
}

void inquiry_free(struct inquiry *inquiry) {
    if (inquiry->pipeline != nullptr) {
        pipeline_free(inquiry->pipeline);
    }
    free(inquiry);
}

static const struct judged_batch *judge_again(struct inquiry *inquiry, const struct cases *cases) {
    if (inquiry->pipeline == nullptr) {
        inquiry->pipeline = pipeline_new(&inquiry->pool->settings.pipeline, &inquiry->runnable);
    }
    return pipeline_judge(inquiry->pipeline, cases);
}

// Gives each ray a unit direction, if it can, and the same stretch of space. Returns the rays that
// had none.
static struct row_set normalise(struct cases *cases) {
    double rounding = ldexp(8, -precision_bits(cases->precision));
    double (*d)[STRIDE] = &cases->column[COLUMN_D];
    struct row_set others = {};
    for (int row = 0; row < cases->count; row++) {
        double length = sqrt(d[0][row] * d[0][row] + d[1][row] * d[1][row] + d[2][row] * d[2][row]);
        if (fabs(length - 1) <= rounding) {
            continue;
        }
        others.word[row / 64] |= UINT64_C(1) << row % 64;
        for (int column = COLUMN_D; column <= COLUMN_T_MAX && isnormal(length); column++) {
            double x = cases->column[column][row];
            cases->column[column][row] =
                precision_round(cases->precision, column < COLUMN_T_MIN ? x / length : x * length);
        }
    }
    return others;
}

static int count_rows(const struct row_set *rows, const struct row_set *left_out) {
    int count = 0;
    for (int word = 0; word < BATCH_WORDS; word++) {
        count += __builtin_popcountll(rows->word[word] & ~left_out->word[word]);
    }
    return count;
}

static struct row_set wrong_rows(const struct cases *cases, const struct verdicts *verdicts) {
    double gross = ldexp(1, precision_bits(cases->precision) - 4);
    struct row_set wrong = {};
    for (int word = 0; word < BATCH_WORDS; word++) {
        for (enum outcome outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
            wrong.word[word] |= verdicts->outcome[outcome].word[word];
        }
        for (int i = 0; i < 64 && verdicts->largest_true_hit_ulp > gross; i++) {
            wrong.word[word] |= (uint64_t)(verdicts->true_hit_ulp[64 * word + i] > gross) << i;
        }
    }
    return wrong;
}

// A built-in kernel's own contract is known, so its failures are never a matter of contract.
static void find_wrong(struct inquiry *inquiry, const struct kernel *kernel,
                       const struct judged_batch *judged, const struct verdicts *verdicts,
                       struct row_set wrong[CONTRACTS]) {
    enum vector_set set = inquiry->pool->settings.pipeline.vector_set;
    const struct cases *cases = judged->cases;
    bool is_known =
        kernel->formula != nullptr && contract_equal(kernel->contract, kernel->formula->contract);
    struct row_set own = wrong_rows(cases, verdicts);
    inquiry->verdicts.answers = verdicts->answers;
    for (int i = 0; i < CONTRACTS; i++) {
        if (is_known || i == contract_index(kernel->contract)) {
            wrong[i] = own;
            continue;
        }
        (*VECTOR_PICK(truths_find, set))(cases, &judged->crossings, contract_at(i),
                                         &inquiry->error_scale.truths);
        (*VECTOR_PICK(error_scale_make, set))(cases->precision, &inquiry->error_scale);
        (*VECTOR_PICK(judge_answers, set))(cases, &inquiry->error_scale, &inquiry->verdicts);
        wrong[i] = wrong_rows(cases, &inquiry->verdicts);
    }
}

static void add_counts(double sum[CONTRACTS], double weight, const struct row_set wrong[CONTRACTS],
                       const struct row_set *left_out) {
    for (int i = 0; i < CONTRACTS; i++) {
        sum[i] += weight * count_rows(&wrong[i], left_out);
    }
}

static struct row_set reported_hits(const struct cases *cases, const struct verdicts *verdicts) {
    struct row_set hits = {};
    for (int row = 0; row < cases->count; row++) {
        hits.word[row / 64] |= (uint64_t)(verdicts->answers.hit[row] != 0) << row % 64;
    }
    return hits;
}

void inquiry_examine(struct inquiry *inquiry, const struct judged_batch *judged, double weight,
                     struct clues *clues) {
    const struct lineup *lineup = inquiry->pool->lineup;
    const struct row_set none = {};
    inquiry->normalised = *judged->cases;
    struct row_set non_unit = normalise(&inquiry->normalised);
    int non_unit_rays = count_rows(&non_unit, &none);
    struct row_set wrong[MAX_KERNELS][CONTRACTS];
    for (int i = 0; i < lineup->count; i++) {
        find_wrong(inquiry, &lineup->kernel[i], judged, &judged->kernel[i], wrong[i]);
        add_counts(clues[i].wrong, weight, wrong[i], &none);
        add_counts(clues[i].wrong_on_unit_rays, weight, wrong[i], &non_unit);
        struct row_set hits = reported_hits(judged->cases, &judged->kernel[i]);
        for (int contract = 0; contract < CONTRACTS; contract++) {
            clues[i].right_hits[contract] += weight * count_rows(&hits, &wrong[i][contract]);
        }
        clues[i].rays += weight * judged->cases->count;
        clues[i].unit_rays += weight * (judged->cases->count - non_unit_rays);
    }
    const struct judged_batch *again = non_unit_rays > 0 && inquiry->runnable.count > 0
                                           ? judge_again(inquiry, &inquiry->normalised)
                                           : nullptr;
    for (int i = 0, place = 0; i < lineup->count; i++) {
        if (again != nullptr && is_runnable(&lineup->kernel[i])) {
            find_wrong(inquiry, &lineup->kernel[i], again, &again->kernel[place++], wrong[i]);
        }
        add_counts(clues[i].wrong_once_normalised, weight, wrong[i], &none);
    }
}

void inquiry_try(struct inquiry *inquiry, const struct cases *cases, struct clues *clues) {
    inquiry_examine(inquiry, judge_again(inquiry, cases), 1, clues);
}
