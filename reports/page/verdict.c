#include "reports/page/verdict.h"

#include "reports/check/chance.h"
#include "reports/check/check_text.h"

constexpr int TIES_NAMED = 3;

enum tone verdict_add_headline(struct text *out, const struct timeline *timeline) {
    const struct check *check = &timeline->check;
    const struct stored *night = timeline_failed_night(timeline);
    if (night != nullptr) {
        text_add_format(out, "The night of %s failed its check. ", stored_name(night));
    }
    if (check->count == 0) {
        text_add(out, "There is no earlier run to compare with.");
    } else if (check->failures == 0) {
        text_add_format(out, "Nothing got worse since the run before (%d row%s compared).",
                        check->count, check->count == 1 ? "" : "s");
    } else {
        text_add_format(out, "%d of %d rows got worse since the run before.", check->failures,
                        check->count);
    }
    return night != nullptr || check->failures > 0 ? TONE_BAD
           : check->count > 0                      ? TONE_GOOD
                                                   : TONE_PLAIN;
}

void verdict_add_changes(struct text *out, const struct comparison *comparison) {
    for (unsigned left = comparison->breached; left != 0; left &= left - 1) {
        text_add(out, left != comparison->breached ? "; " : "");
        comparison_add_breach(out, comparison, __builtin_ctz(left));
    }
}

static struct rate failure_rate(struct run_row row) {
    return (struct rate){run_row_figure(row, FIGURE_FAILURES), run_row_figure(row, FIGURE_RAYS)};
}

// A kernel that never failed stands apart. Among the others, luck must not pick the winner.
static bool is_contender(struct run_row row, struct rate lowest) {
    return lowest.count == 0
               ? failure_rate(row).count == 0
               : chance_of_rise(lowest, failure_rate(row)) > 1.0 / CHECKS_PER_FALSE_ALARM;
}

// Infinite for a kernel that never hit.
static double error_of(struct run_row row) {
    return fmin(run_row_figure(row, FIGURE_P99), (double)INFINITY);
}

static void add_winners(struct text *out, struct span family) {
    struct rate lowest = failure_rate(family.track->row);
    for (int i = 1; i < family.count; i++) {
        struct rate rate = failure_rate(family.track[i].row);
        lowest = rate_compare(rate, lowest) < 0 ? rate : lowest;
    }
    double least_error = (double)INFINITY;
    for (int i = 0; i < family.count; i++) {
        if (is_contender(family.track[i].row, lowest)) {
            least_error = fmin(least_error, error_of(family.track[i].row));
        }
    }
    int tied = 0;
    for (int i = 0; i < family.count; i++) {
        struct run_row row = family.track[i].row;
        if (is_contender(row, lowest) && error_of(row) == least_error && tied++ < TIES_NAMED) {
            text_add_format(out, "%s%s", tied > 1 ? " = " : "", row.kernel->name);
        }
    }
    if (tied > TIES_NAMED) {
        text_add_format(out, " = %d more", tied - TIES_NAMED);
    }
}

struct facts verdict_best(struct span scene) {
    struct facts best = {};
    for (struct span family = {}; span_next(scene, KEY_FAMILY, &family);) {
        struct text winners = {};
        add_winners(&winners, family);
        const char *so_far = facts_get(&best, winners.bytes);
        facts_set(&best, winners.bytes, "%s%s%s", so_far != nullptr ? so_far : "",
                  so_far != nullptr ? ", " : "", family.track->row.group->family);
        text_free(&winners);
    }
    return best;
}
