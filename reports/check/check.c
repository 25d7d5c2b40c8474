#include "reports/check/check.h"

#include "reports/base/fail.h"
#include "reports/check/asked.h"

#include <stdlib.h>
#include <strings.h>

const char *run_row_key(struct run_row row, enum key key) {
    return key == KEY_SHAPE       ? row.group->shape->name
           : key == KEY_PRECISION ? precision_name(row.group->precision)
           : key == KEY_FAMILY    ? row.group->family
                                  : row.kernel->name;
}

double run_row_figure(struct run_row row, int figure) {
    switch (figure) {
    case FIGURE_P50:
        return kernel_percentile(row.kernel, 50);
    case FIGURE_P99:
        return kernel_percentile(row.kernel, 99);
    case FIGURE_MAX:
        return kernel_max_ulp(row.kernel);
    case FIGURE_RAYS:
        return (double)row.group->rays;
    case FIGURE_FAILURES:
        return (double)kernel_failures(row.kernel);
    default:
        return (double)row.kernel->outcome[figure];
    }
}

static void add(struct check *check, struct comparison comparison) {
    check->comparison =
        reallocate(check->comparison, (size_t)check->count + 1, sizeof *check->comparison);
    check->comparison[check->count++] = comparison;
}

void check_add_pair(struct check *check, const struct summary_row *limits, struct run_row row) {
    double rays = limits->figure[FIGURE_RAYS];
    bool has_same_rays = strcmp(limits->sample, row.group->sample) == 0 &&
                         (isnan(rays) || rays == (double)row.group->rays);
    add(check, (struct comparison){.limits = limits,
                                   .row = row,
                                   .is_hard = limits->sample[0] == '\0' || has_same_rays});
}

static bool names(const struct summary_row *limits, struct run_row row) {
    for (enum key key = 0; key < KEYS; key++) {
        if (limits->key[key][0] != '\0' && (key == KEY_KERNEL ? strcmp : strcasecmp)(
                                               limits->key[key], run_row_key(row, key)) != 0) {
            return false;
        }
    }
    return true;
}

void check_add_run(struct check *check, const struct summary_file *limits, const struct stored *run,
                   const struct results *results) {
    bool *is_used = allocate((size_t)limits->count, sizeof *is_used);
    for (int i = 0; i < results->count; i++) {
        for (int kernel = 0; kernel < results->group[i]->kernel_count; kernel++) {
            struct run_row row = {run, results->group[i], &results->group[i]->kernel[kernel]};
            int before = check->count;
            for (int j = 0; j < limits->count && row.group->rays > 0; j++) {
                if (names(&limits->row[j], row)) {
                    check_add_pair(check, &limits->row[j], row);
                    is_used[j] = true;
                }
            }
            if (check->count == before) {
                add(check, (struct comparison){.finding = FINDING_NO_LIMIT, .row = row});
            }
        }
    }
    for (int j = 0; j < limits->count; j++) {
        if (!is_used[j]) {
            add(check, (struct comparison){.finding = FINDING_NO_ROW, .limits = &limits->row[j]});
        }
    }
    free(is_used);
}

// On other rays the maximum is too noisy to gate. The sum of the failures is gated there, since it
// can rise beyond doubt while no one kind does.
static bool is_limit(const struct comparison *pair, int figure) {
    bool is_gated = (figure >= FIRST_FAILURE && figure <= LAST_FAILURE) || figure == FIGURE_P50 ||
                    figure == FIGURE_P99 ||
                    figure == (pair->is_hard ? FIGURE_MAX : FIGURE_FAILURES);
    return is_gated && !isnan(pair->limits->figure[figure]);
}

// The percentile must be more than a bin higher. That alone happens by chance where the histogram
// is thin, so too many hits must lie up there for the share that the baseline can have had.
static double chance_of_percentile(const struct comparison *pair, int figure) {
    const struct kernel_results *kernel = pair->row.kernel;
    double allowed = 2 * pair->limits->figure[figure];
    if (!(run_row_figure(pair->row, figure) > allowed)) {
        return 1;
    }
    struct rate now = {0, (double)kernel->outcome[OUTCOME_TRUE_HIT]};
    for (int bin = 0; bin < ULP_BINS; bin++) {
        now.count += ulp_bin_edges(bin).hi > allowed ? (double)kernel->ulp_count[bin] : 0;
    }
    double hits = pair->limits->figure[OUTCOME_TRUE_HIT];
    hits = hits > 0 ? hits : now.of;
    return chance_of_rise((struct rate){floor(hits / (figure == FIGURE_P50 ? 2 : 100)), hits}, now);
}

static bool is_breached(const struct comparison *pair, int figure, double least_chance) {
    double limit = pair->limits->figure[figure];
    double value = run_row_figure(pair->row, figure);
    if (figure_is_ulp(figure)) {
        return pair->is_hard ? value > limit : chance_of_percentile(pair, figure) < least_chance;
    }
    struct rate now = {value, (double)pair->row.group->rays};
    double rays = pair->limits->figure[FIGURE_RAYS];
    struct rate before = {limit, rays > 0 ? rays : now.of}; // a limit of zero needs no rays
    return pair->is_hard ? rate_compare(now, before) > 0
                         : chance_of_rise(before, now) < least_chance;
}

// A budget has no tail, and neither has a summary whose maximum is under its 99th percentile's bin.
static bool has_tail(const struct summary_row *limits) {
    return limits->ulp_count != nullptr ||
           (limits->sample[0] != '\0' && limits->figure[FIGURE_RAYS] > 0 &&
            limits->figure[FIGURE_MAX] > limits->figure[FIGURE_P99] / 2);
}

static struct tail_rise tail_of(const struct comparison *pair) {
    const double *figure = pair->limits->figure;
    struct histogram before = {pair->limits->ulp_count, figure[FIGURE_RAYS], 0};
    struct histogram now = {pair->row.kernel->ulp_count, (double)pair->row.group->rays, 0};
    for (enum outcome lost = OUTCOME_FALSE_MISS; lost <= LAST_FAILURE; lost++) {
        before.lost += figure[lost];
        now.lost += run_row_figure(pair->row, (int)lost);
    }
    return before.count != nullptr ? tail_compare(before, now)
                                   : tail_compare_with_max(figure[FIGURE_MAX], before, now);
}

static bool hides_contract(const struct summary_row *limits) {
    return limits->sample[0] != '\0' && !limits->has_contract && limits->figure[FIGURE_RAYS] > 0 &&
           limits->figure[OUTCOME_TRUE_HIT] > 0;
}

static bool has_fewer_hits(const struct comparison *pair, double least_chance) {
    struct rate before = {pair->limits->figure[OUTCOME_TRUE_HIT],
                          pair->limits->figure[FIGURE_RAYS]};
    struct rate now = {run_row_figure(pair->row, OUTCOME_TRUE_HIT), (double)pair->row.group->rays};
    return pair->is_hard ? now.count < before.count : chance_of_rise(now, before) < least_chance;
}

// Not so where every ray truly misses, as in the family `behind`.
static bool has_rays_to_hit(struct run_row row) {
    return run_row_figure(row, OUTCOME_TRUE_MISS) < (double)row.group->rays;
}

// A budget allows for rays that go unjudged by naming the contract, or by counting them.
static bool has_fewer_judged(const struct comparison *pair, double least_chance) {
    const struct summary_row *limits = pair->limits;
    bool is_budget = limits->sample[0] == '\0';
    if (is_budget ? limits->has_contract || !asked_with_gaps(pair->row)
                  : !kernel_may_skip_rays(pair->row.kernel)) {
        return false;
    }
    struct rate before = {limits->figure[OUTCOME_UNJUDGED], limits->figure[FIGURE_RAYS]};
    struct rate now = {run_row_figure(pair->row, OUTCOME_UNJUDGED), (double)pair->row.group->rays};
    if (isnan(before.count) || !(before.of > 0)) {
        return asked_with_gaps(pair->row);
    }
    return pair->is_hard && !is_budget ? now.count > before.count
                                       : chance_of_rise(before, now) < least_chance;
}

static void count_limits(struct check *check, struct comparison *pair) {
    char *difference = asked_otherwise(pair->limits, pair->row);
    if (difference != nullptr) {
        pair->finding = FINDING_OTHER_QUESTION;
        free(difference);
        return;
    }
    if (kernel_rays_asked(pair->row.group, pair->row.kernel) == 0) {
        bool was_so = pair->limits->figure[OUTCOME_UNJUDGED] == pair->limits->figure[FIGURE_RAYS];
        pair->finding = was_so ? FINDING_NO_LIMIT : FINDING_FEWER_JUDGED;
        return;
    }
    int set = 0;
    int measured = 0;
    for (int figure = 0; figure < FIGURES; figure++) {
        set += is_limit(pair, figure);
        measured += is_limit(pair, figure) && !isnan(run_row_figure(pair->row, figure));
    }
    bool escapes_by_missing =
        measured < set && !is_limit(pair, OUTCOME_FALSE_MISS) && has_rays_to_hit(pair->row);
    bool lacks_t = measured < set && pair->row.kernel->contract.judges_only_hit &&
                   run_row_figure(pair->row, OUTCOME_TRUE_HIT) > 0;
    pair->finding = set == 0             ? FINDING_NO_LIMIT
                    : lacks_t            ? FINDING_NO_T
                    : escapes_by_missing ? FINDING_NO_HITS
                                         : FINDING_KEPT;
    check->limits += measured;
    check->noisy_limits += pair->is_hard ? 0 : measured;
    check->chance_tests +=
        kernel_may_skip_rays(pair->row.kernel) && run_row_figure(pair->row, OUTCOME_UNJUDGED) > 0;
    check->chance_tests +=
        has_tail(pair->limits) + (pair->is_hard ? 0 : measured + hides_contract(pair->limits));
}

static void compare(struct comparison *pair, double least_chance) {
    for (int figure = 0; figure < FIGURES; figure++) {
        if (is_limit(pair, figure) && is_breached(pair, figure, least_chance) &&
            (figure != FIGURE_FAILURES || pair->breached == 0)) {
            pair->breached |= 1U << figure;
        }
    }
    if (has_tail(pair->limits)) {
        pair->tail = tail_of(pair);
        pair->breached |= (unsigned)(pair->tail.chance < least_chance) << FIGURE_TAIL;
    }
    if (pair->breached != 0) {
        pair->finding = FINDING_BREACH;
    } else if (asked_too_little(pair->limits, pair->row)) {
        pair->finding = FINDING_FEWER_RAYS;
    } else if (has_fewer_judged(pair, least_chance)) {
        pair->finding = FINDING_FEWER_JUDGED;
    } else if (hides_contract(pair->limits) && has_fewer_hits(pair, least_chance)) {
        pair->finding = FINDING_FEWER_HITS;
    }
    pair->is_max_noted = !pair->is_hard && run_row_figure(pair->row, FIGURE_MAX) >
                                               2 * pair->limits->figure[FIGURE_MAX];
}

void check_decide(struct check *check) {
    for (int i = 0; i < check->count; i++) {
        if (check->comparison[i].finding == FINDING_KEPT) {
            count_limits(check, &check->comparison[i]);
        }
    }
    // Each test gets an equal part of the false-alarm rate, so their dependence does not matter.
    double least_chance = 1.0 / CHECKS_PER_FALSE_ALARM / fmax(check->chance_tests, 1);
    for (int i = 0; i < check->count; i++) {
        if (check->comparison[i].finding == FINDING_KEPT) {
            compare(&check->comparison[i], least_chance);
        }
        check->failures += check_fails(check, &check->comparison[i]);
    }
}

bool check_fails(const struct check *check, const struct comparison *comparison) {
    return comparison->finding == FINDING_NO_LIMIT ? check->needs_all_limited
                                                   : comparison->finding != FINDING_KEPT;
}

bool check_passes(const struct check *check) {
    return check->failures == 0 && check->limits > 0;
}

void check_free(struct check *check) {
    free(check->comparison);
    *check = (struct check){};
}
