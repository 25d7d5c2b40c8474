#include "harness/engine/tally.h"

#include "reference/lanes.h"

// Nearly all errors fall in these first bins. Counting them by comparison, many rows at a time, is
// far quicker than adding to one counter again and again.
constexpr int COMMON_BINS = 64;

static uint64_t count_rows(const struct row_set *rows) {
    return (uint64_t)row_set_count(rows);
}

static uint64_t count_equal(const int8_t *bins, int8_t bin) {
    typedef int8_t bytes __attribute__((vector_size(sizeof(lanes))));
    bytes counts = {};
    for (size_t row = 0; row < BATCH; row += sizeof counts) {
        bytes some;
        memcpy(&some, &bins[row], sizeof some);
        counts -= some == bin;
    }
    uint64_t eight = 0; // counts of a byte each, none above BATCH / 8
    for (int lane = 0; lane < LANES; lane++) {
        eight += ((lane_bits)counts)[lane];
    }
    uint64_t four = (eight + (eight >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    return four * UINT64_C(0x0001000100010001) >> 48;
}

// ulp_bin for a whole column, or COMMON_BINS if it is none of those, in an order of no account. The
// top 16 bits of an error, rounded up to a power of two, are all that it takes.
static void find_common_bins(const double *errors, int8_t *bins) {
    constexpr int QUARTER = BATCH / 4;
    constexpr int HALF_EXPONENT = 1022;
    alignas(64) uint16_t tops[BATCH];
    for (int row = 0; row < QUARTER; row += LANES) {
        lane_bits packed = {};
        for (int part = 0; part < 4; part++) {
            lane_bits raised =
                (lane_bits)lanes_load(&errors[part * QUARTER + row]) + (UINT64_MAX >> 12);
            packed = packed >> 16 | (raised & UINT64_C(0xffff) << 48);
        }
        memcpy(&tops[4 * row], &packed, sizeof packed);
    }
    for (int row = 0; row < BATCH; row++) {
        int16_t bin = (int16_t)((tops[row] >> 4) - HALF_EXPONENT);
        bins[row] = (int8_t)(bin < 0 ? 0 : bin > COMMON_BINS ? COMMON_BINS : bin);
    }
}

static void count_errors(struct kernel_results *results, const struct verdicts *verdicts) {
    uint64_t left = count_rows(&verdicts->outcome[OUTCOME_TRUE_HIT]);
    alignas(64) int8_t bins[BATCH];
    find_common_bins(verdicts->true_hit_ulp, bins);
    for (int bin = 0; bin < COMMON_BINS && left > 0; bin++) {
        uint64_t count = count_equal(bins, (int8_t)bin);
        results->ulp_count[bin] += count;
        left -= count;
    }
    for (int row = 0; left > 0; row++) {
        int bin = ulp_bin(verdicts->true_hit_ulp[row]);
        if (bin >= COMMON_BINS && bin < ULP_BINS) {
            results->ulp_count[bin]++;
            left--;
        }
    }
}

// Returns the largest badness among the rows.
static double count_by_band(uint64_t *counts, const struct row_set *failed, const int32_t *bands,
                            const double *margins) {
    double largest = 0;
    for (int word = 0; word < BATCH_WORDS; word++) {
        for (uint64_t rows = failed->word[word]; rows != 0;) {
            int row = rows_take(&rows, word);
            counts[bands[row]]++;
            largest = fabs(margins[row]) > largest ? fabs(margins[row]) : largest;
        }
    }
    return largest;
}

// `largest` is at least the badness of every row, and nearly always rules them all out.
static void keep_worst(struct kernel_results *results, enum outcome outcome, double largest,
                       const struct judged_batch *judged, int kernel) {
    const struct verdicts *verdicts = &judged->kernel[kernel];
    struct worst_list *list = &results->worst[outcome];
    double threshold = worst_threshold(list, outcome);
    for (int word = 0; word < BATCH_WORDS && largest > threshold; word++) {
        for (uint64_t rows = verdicts->outcome[outcome].word[word]; rows != 0;) {
            int row = rows_take(&rows, word);
            if (worst_badness(outcome, verdict_ulp(verdicts, row), judged->crossings.margin[row]) >
                threshold) {
                struct worst_case found = judged_case(judged, kernel, row);
                worst_offer(list, outcome, &found);
                threshold = worst_threshold(list, outcome);
            }
        }
    }
}

static void tally_kernel(struct kernel_results *results, const struct judged_batch *judged,
                         int kernel, const int32_t *bands) {
    const struct verdicts *verdicts = &judged->kernel[kernel];
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        results->outcome[outcome] += count_rows(&verdicts->outcome[outcome]);
    }
    for (enum promise promise = 0; promise < PROMISES; promise++) {
        results->withheld[promise] += count_rows(&verdicts->withheld.by[promise]);
    }
    if (!results->contract.judges_only_hit) {
        count_errors(results, verdicts);
    }
    double worst_hit = count_by_band(results->false_hits, &verdicts->outcome[OUTCOME_FALSE_HIT],
                                     bands, judged->crossings.margin);
    double worst_miss = count_by_band(results->false_misses, &verdicts->outcome[OUTCOME_FALSE_MISS],
                                      bands, judged->crossings.margin);
    keep_worst(results, OUTCOME_TRUE_HIT, verdicts->largest_true_hit_ulp, judged, kernel);
    keep_worst(results, OUTCOME_WRONG_ROOT, verdicts->largest_wrong_root_ulp, judged, kernel);
    keep_worst(results, OUTCOME_FALSE_HIT, worst_hit, judged, kernel);
    keep_worst(results, OUTCOME_FALSE_MISS, worst_miss, judged, kernel);
    keep_worst(results, OUTCOME_NON_FINITE, INFINITY, judged, kernel);
}

static void count_disagreements(struct group *group, const struct judged_batch *judged) {
    for (int i = 0; i < group->kernel_count; i++) {
        for (int other = 0; other < i; other++) {
            struct row_set differ = judged->kernel[i].reported_hit;
            for (int word = 0; word < BATCH_WORDS; word++) {
                differ.word[word] ^= judged->kernel[other].reported_hit.word[word];
                differ.word[word] &= ~(judged->kernel[i].withheld.any.word[word] |
                                       judged->kernel[other].withheld.any.word[word]);
            }
            uint64_t count = count_rows(&differ);
            group->kernel[i].disagree[other] += count;
            group->kernel[other].disagree[i] += count;
        }
    }
}

void VECTOR_NAME(tally_batch)(struct group *group, const struct judged_batch *judged) {
    alignas(64) int32_t bands[BATCH];
    for (int row = 0; row < BATCH; row++) {
        bands[row] = margin_band(judged->crossings.margin[row]);
    }
    group->rays += (uint64_t)judged->cases->count;
    for (int row = 0; row < judged->cases->count; row++) {
        group->band_rays[bands[row]]++;
    }
    for (int kernel = 0; kernel < group->kernel_count; kernel++) {
        tally_kernel(&group->kernel[kernel], judged, kernel, bands);
    }
    count_disagreements(group, judged);
}
