#include "reports/stored/stored_results.h"

#include "reports/base/fail.h"
#include "reports/stored/contracts.h"
#include "reports/stored/stored_rows.h"

#include <stdlib.h>

static bool same_group(const struct summary_row *one, const struct summary_row *other) {
    bool same = strcmp(one->sample, other->sample) == 0 &&
                one->figure[FIGURE_RAYS] == other->figure[FIGURE_RAYS];
    for (enum key key = 0; key < KEY_KERNEL; key++) {
        same = same && strcmp(one->key[key], other->key[key]) == 0;
    }
    return same;
}

static struct group *group_of_rows(const struct summary_row *row, int count) {
    enum precision precision = PRECISION_F32;
    (void)precision_find(row->key[KEY_PRECISION], &precision); // checked as the row was read
    struct group *group = group_new(shape_find(row->key[KEY_SHAPE]), precision,
                                    row->key[KEY_FAMILY], row->sample, count);
    group->rays = (uint64_t)row->figure[FIGURE_RAYS];
    for (int i = 0; i < count; i++) {
        group_name_kernel(group, i, row[i].key[KEY_KERNEL], "");
        for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
            group->kernel[i].outcome[outcome] = (uint64_t)row[i].figure[outcome];
        }
    }
    return group;
}

static struct results groups_of(const struct summary_file *summary) {
    struct results results = {};
    for (int start = 0, end = 0; start < summary->count; start = end) {
        while (end < summary->count && end - start < MAX_KERNELS &&
               same_group(&summary->row[start], &summary->row[end])) {
            end++;
        }
        results_add(&results, group_of_rows(&summary->row[start], end - start));
    }
    return results;
}

static uint64_t sum_of(const uint64_t *counts, int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += counts[i];
    }
    return sum;
}

// A spreadsheet that saved the summary kept only so many digits.
static bool is_near(double x, double y) {
    return x == y || (isnan(x) && isnan(y)) || fabs(x - y) < 1e-5 * x;
}

// The table that disagrees with the summary's row; nullptr if none does.
static const char *table_at_odds(const struct group *group, const struct kernel_results *kernel,
                                 const struct summary_row *row) {
    uint64_t errors = kernel->contract.judges_only_hit ? 0 : kernel->outcome[OUTCOME_TRUE_HIT];
    if (sum_of(kernel->ulp_count, ULP_BINS) != errors ||
        !is_near(kernel_percentile(kernel, 50), row->figure[FIGURE_P50]) ||
        !is_near(kernel_percentile(kernel, 99), row->figure[FIGURE_P99])) {
        return "ulp_histogram.csv";
    }
    if (sum_of(group->band_rays, MARGIN_BANDS) != group->rays ||
        sum_of(kernel->false_hits, MARGIN_BANDS) != kernel->outcome[OUTCOME_FALSE_HIT] ||
        sum_of(kernel->false_misses, MARGIN_BANDS) != kernel->outcome[OUTCOME_FALSE_MISS]) {
        return "silhouette.csv";
    }
    for (int other = 0; other < group->kernel_count; other++) {
        if (kernel->disagree[other] != group->kernel[other].disagree[kernel - group->kernel]) {
            return "pairs.csv";
        }
    }
    for (enum outcome outcome = 0; outcome <= LAST_FAILURE; outcome++) {
        uint64_t count = outcome == OUTCOME_TRUE_HIT    ? errors
                         : outcome == OUTCOME_TRUE_MISS ? 0
                                                        : kernel->outcome[outcome];
        if (kernel->worst[outcome].count != (count < WORST_KEPT ? (int)count : WORST_KEPT)) {
            return "worst.csv";
        }
    }
    return is_near(kernel_max_ulp(kernel), row->figure[FIGURE_MAX]) ? nullptr : "worst.csv";
}

static void check_tables_agree(const struct stored *stored, const struct results *results,
                               const struct summary_row *row, int pair_rows) {
    for (int i = 0; i < results->count; i++) {
        const struct group *group = results->group[i];
        pair_rows -= group->kernel_count * (group->kernel_count - 1);
        for (int kernel = 0; kernel < group->kernel_count; kernel++, row++) {
            const char *table = table_at_odds(group, &group->kernel[kernel], row);
            if (table != nullptr) {
                stored_refuse(stored, "%s disagrees with row %d of summary.csv", table,
                              (int)row->line);
            }
        }
    }
    if (pair_rows != 0) {
        stored_refuse(stored, "pairs.csv does not have one row for each pair of kernels");
    }
}

static struct results results_behind(const struct stored *stored,
                                     const struct summary_file *summary) {
    struct results results = groups_of(summary);
    stored_rows_read(stored, "ulp_histogram.csv", &histogram_rows, &results);
    stored_rows_read(stored, "silhouette.csv", &silhouette_rows, &results);
    stored_rows_read(stored, "worst.csv", &worst_rows, &results);
    contracts_read(stored, &results);
    check_tables_agree(stored, &results, summary->row,
                       stored_rows_read(stored, "pairs.csv", &pairs_rows, &results));
    return results;
}

struct results stored_results(const struct stored *stored) {
    struct summary_file summary = stored_summary(stored);
    struct results results = results_behind(stored, &summary);
    summary_file_free(&summary);
    return results;
}

void stored_add_detail(const struct stored *stored, struct summary_file *summary) {
    if (summary->results.count > 0) {
        return;
    }
    summary->results = results_behind(stored, summary);
    struct summary_row *row = summary->row;
    for (int i = 0; i < summary->results.count; i++) {
        const struct group *group = summary->results.group[i];
        for (int kernel = 0; kernel < group->kernel_count; kernel++, row++) {
            row->has_contract = true;
            row->contract = group->kernel[kernel].contract;
            row->ulp_count = group->kernel[kernel].ulp_count;
        }
    }
}

struct summary_file stored_baseline(const struct stored *stored) {
    struct summary_file summary = stored_summary(stored);
    stored_add_detail(stored, &summary);
    return summary;
}

struct results stored_cases(const struct stored *stored, const char *file) {
    struct summary_file summary = stored_summary(stored);
    struct results results = groups_of(&summary);
    stored_rows_read(stored, file, &worst_rows, &results);
    summary_file_free(&summary);
    return results;
}
