#include "reports/page/verdict.h"

#include "reports/check/asked.h"
#include "reports/check/chance.h"
#include "reports/check/check_text.h"

constexpr int TIES_NAMED = 3;

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static enum tone add_night_headline(struct text *out, const struct stored *night,
                                    const struct failing_rows *failing) {
    const char *baseline = stored_fact(night, "baseline");
    int count = failing->causes.count;
    text_add_format(out, "The night of %s ", stored_name(night));
    if (night_was_accepted(night)) {
        text_add_format(out, "failed against %s, and was accepted as the baseline.", baseline);
        return TONE_PLAIN;
    }
    if (!night_failed(night)) {
        text_add(out, baseline[0] != '\0' ? "passed. Nothing got worse since "
                                          : "passed. There was no earlier night to compare with");
        text_add_format(out, "%s.", baseline);
        return baseline[0] != '\0' ? TONE_GOOD : TONE_PLAIN;
    }
    text_add(out, "failed its check");
    if (count > 0) {
        text_add_format(out, " in %d row%s", count, plural(count));
    }
    text_add(out, ".");
    if (baseline[0] != '\0') {
        text_add_format(out, " Its baseline is %s.", baseline);
    }
    return TONE_BAD;
}

// Rows of the run before that the latest lacks, and for which `check` would fail it.
static int rows_dropped(const struct timeline *timeline) {
    int latest = timeline->run_count - 1;
    int dropped = 0;
    for (int i = 0; i < timeline->track_count && latest > 0; i++) {
        const struct summary_row *const *by_run = timeline->track[i].by_run;
        dropped += by_run[latest - 1] != nullptr && by_run[latest] == nullptr;
    }
    return dropped;
}

enum tone verdict_add_headline(struct text *out, const struct timeline *timeline) {
    if (timeline->night != nullptr) {
        return add_night_headline(out, timeline->night, &timeline->failing);
    }
    const struct check *check = &timeline->check;
    if (check->count == 0) {
        text_add(out, "There is no earlier run to compare with.");
        return TONE_PLAIN;
    }
    int worse = 0;
    for (int i = 0; i < check->count; i++) {
        worse += check->comparison[i].finding == FINDING_BREACH;
    }
    int dropped = rows_dropped(timeline);
    if (check->failures == 0 && dropped == 0) {
        text_add_format(out, "Nothing got worse since the run before (%d row%s compared).",
                        check->count, plural(check->count));
        return TONE_GOOD;
    }
    const char *space = "";
    if (worse > 0 || check->failures == 0) {
        text_add_format(out, "%d of %d rows got worse since the run before.", worse, check->count);
        space = " ";
    }
    if (check->failures > worse) {
        text_add_format(out, "%s%d of %d rows asked less than the run before, or something else.",
                        space, check->failures - worse, check->count);
    }
    if (dropped > 0) {
        text_add_format(out, " The latest run lacks %d row%s of the run before.", dropped,
                        plural(dropped));
    }
    return check->failures > 0 ? TONE_BAD : TONE_PLAIN;
}

struct facts verdict_failing_rows(const struct timeline *timeline) {
    struct facts rows = {};
    const struct failing_rows *failing = &timeline->failing;
    for (int i = 0; i < failing->causes.count; i++) {
        facts_set(&rows, failing->causes.fact[i].key, "Failing since %s: %s",
                  failing->since.fact[i].value, failing->causes.fact[i].value);
    }
    for (int i = 0; i < timeline->check.count; i++) {
        const struct comparison *comparison = &timeline->check.comparison[i];
        if (check_fails(&timeline->check, comparison)) {
            struct text name = {};
            struct text causes = {};
            comparison_add_name(&name, comparison);
            comparison_add_causes(&causes, comparison, "; ");
            facts_set(&rows, name.bytes, "%s", text_string(&causes));
            text_free(&name);
            text_free(&causes);
        }
    }
    return rows;
}

static struct rate failure_rate(struct run_row row) {
    // A ray that was withheld from it is not one that it got right.
    double skipped = (double)(row.group->rays - kernel_rays_asked(row.group, row.kernel));
    return (struct rate){run_row_figure(row, FIGURE_FAILURES) +
                             (asked_with_gaps(row) ? skipped : 0),
                         run_row_figure(row, FIGURE_RAYS)};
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
