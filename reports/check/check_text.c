#include "reports/check/check_text.h"

#include "reports/base/number.h"
#include "reports/check/asked.h"
#include "reports/stored/failing_rows.h"
#include "reports/stored/rerun.h"

#include <inttypes.h>
#include <stdlib.h>

constexpr int MAXIMA_NOTED = 5;

void comparison_add_name(struct text *out, const struct comparison *comparison) {
    for (enum key key = 0; key < KEYS; key++) {
        const char *name = comparison->row.group != nullptr ? run_row_key(comparison->row, key)
                                                            : comparison->limits->key[key];
        text_add_format(out, "%s%s", key > 0 ? " " : "", name[0] != '\0' ? name : "*");
    }
}

static void add_rate(struct text *out, double count, double rays) {
    bool is_whole = count == floor(count) && count < 0x1p53;
    text_add(out, is_whole ? count_grouped((uint64_t)count).text : number_exact(count).text);
    if (rays > 0 && rays < 0x1p53) {
        text_add_format(out, " in %s", count_grouped((uint64_t)rays).text);
        if (count > 0) {
            text_add_format(out, " (%s%%)", number_brief(100 * count / rays).text);
        }
    }
}

static void add_tail_rise(struct text *out, struct tail_rise rise) {
    text_add_format(out, "hits more than %s ulp off are ", number_brief(rise.edge).text);
    add_rate(out, rise.now.count, rise.now.of);
    text_add(out, ", up from ");
    add_rate(out, rise.before.count, rise.before.of);
}

static void add_breach(struct text *out, const struct comparison *comparison, int figure) {
    double value = run_row_figure(comparison->row, figure);
    double limit = comparison->limits->figure[figure];
    const char *relation = comparison->limits->sample[0] == '\0' ? "over the limit of" : "up from";
    text_add_format(out, "%s is ", figure_name(figure));
    if (figure_is_ulp(figure)) {
        bool look_alike = strcmp(number_brief(value).text, number_brief(limit).text) == 0;
        struct number_text (*write)(double) = look_alike ? number_exact : number_brief;
        text_add_format(out, "%s, %s %s", write(value).text, relation, write(limit).text);
    } else {
        add_rate(out, value, (double)comparison->row.group->rays);
        text_add_format(out, ", %s ", relation);
        add_rate(out, limit, comparison->limits->figure[FIGURE_RAYS]);
    }
}

// The worst ray of the first kind that is over its limit.
static void add_worst_ray(struct text *out, const struct comparison *comparison,
                          const char *indent) {
    int figure = __builtin_ctz(comparison->breached);
    struct run_row row = comparison->row;
    enum outcome outcome = figure_is_ulp(figure) || figure == FIGURE_TAIL ? OUTCOME_TRUE_HIT
                           : figure < OUTCOMES                            ? (enum outcome)figure
                                                                          : FIRST_FAILURE;
    while (outcome < LAST_FAILURE && row.kernel->worst[outcome].count == 0) {
        outcome++;
    }
    text_add_format(out, "%sworst ray: ", indent);
    rerun_add_case(out, row.group, row.kernel, &row.kernel->worst[outcome].kept[0]);
    text_add(out, "\n");
}

static void add_breaches(struct text *out, const struct comparison *comparison,
                         const char *separator) {
    for (unsigned left = comparison->breached; left != 0; left &= left - 1) {
        text_add(out, left != comparison->breached ? separator : "");
        if (__builtin_ctz(left) == FIGURE_TAIL) {
            add_tail_rise(out, comparison->tail);
        } else {
            add_breach(out, comparison, __builtin_ctz(left));
        }
    }
}

void comparison_add_causes(struct text *out, const struct comparison *comparison,
                           const char *separator) {
    const struct summary_row *limits = comparison->limits;
    switch (comparison->finding) {
    case FINDING_KEPT:
    case FINDING_BREACH:
        add_breaches(out, comparison, separator);
        break;
    case FINDING_NO_ROW:
        text_add(out, "the run has no such row");
        break;
    case FINDING_NO_HITS:
        text_add(out, "the run has no true hit, so no ulp figure to compare");
        break;
    case FINDING_NO_T:
        text_add(out, "the limits are on ulps too, and answer=hit judges no t");
        break;
    case FINDING_FEWER_JUDGED:
        add_rate(out, run_row_figure(comparison->row, OUTCOME_UNJUDGED),
                 (double)comparison->row.group->rays);
        text_add_format(out, " rays are unjudged under %s, which the limits do not allow for",
                        contract_text(comparison->row.kernel->contract).text);
        break;
    case FINDING_NO_LIMIT:
        text_add(out, "no limit is set for this row");
        break;
    case FINDING_OTHER_QUESTION:
        char *difference = asked_otherwise(limits, comparison->row);
        text_add_format(out, "the run asked something else: %s", difference);
        free(difference);
        break;
    case FINDING_FEWER_RAYS:
        text_add_format(out, "too few rays to tell: the run has %s, and the limits are for ",
                        count_grouped(comparison->row.group->rays).text);
        add_rate(out, limits->figure[FIGURE_RAYS], 0);
        break;
    case FINDING_FEWER_HITS:
        text_add(out, "true_hit is ");
        add_rate(out, run_row_figure(comparison->row, OUTCOME_TRUE_HIT),
                 (double)comparison->row.group->rays);
        text_add(out, ", down from ");
        add_rate(out, limits->figure[OUTCOME_TRUE_HIT], limits->figure[FIGURE_RAYS]);
        text_add(out, ", as under another contract");
        break;
    }
}

// `since` may be nullptr.
static void add_cause(struct text *out, const struct comparison *comparison, const char *against,
                      const char *indent, const char *since) {
    char *separator = string_format("\n%s", indent);
    text_add(out, indent);
    comparison_add_causes(out, comparison, separator);
    text_add(out, "\n");
    free(separator);
    if (since != nullptr) {
        text_add_format(out, "%s" FAILING_SINCE "%s\n", indent, since);
    }
    if (comparison->limits != nullptr) {
        text_add_format(out, "%s" FAILING_AGAINST "%s, row %" PRIu64 "\n", indent, against,
                        comparison->limits->line);
    }
    if (comparison->finding != FINDING_BREACH) {
        return;
    }
    struct run_row row = comparison->row;
    if (strncmp(row.group->sample, KEPT_SAMPLE, strlen(KEPT_SAMPLE)) != 0) {
        text_add_format(out, "%sreproduce: ", indent);
        rerun_add_row(out, row.run, row.group, row.kernel);
        text_add(out, "\n");
    }
    add_worst_ray(out, comparison, indent);
}

static void add_notes(struct text *out, const struct check *check, const char *indent) {
    int noted = 0;
    int unlimited = 0;
    for (int i = 0; i < check->count; i++) {
        const struct comparison *comparison = &check->comparison[i];
        unlimited += comparison->finding == FINDING_NO_LIMIT;
        if (comparison->is_max_noted && noted++ < MAXIMA_NOTED) {
            text_add_format(out, "%snote: ", indent);
            comparison_add_name(out, comparison);
            text_add(out, ": ");
            add_breach(out, comparison, FIGURE_MAX);
            text_add(out, "\n");
        }
    }
    if (check->noisy_limits > 0) {
        text_add_format(
            out,
            "%sThe baseline is of other rays. Noise alone fails at most 1 check in %s.\n"
            "%smax_ulp alone is not gated; it more than doubled in %d row%s.\n",
            indent, count_grouped(CHECKS_PER_FALSE_ALARM).text, indent, noted,
            noted == 1 ? "" : "s");
    }
    if (unlimited > 0 && !check->needs_all_limited) {
        text_add_format(out, "%sNo limit is set for %d of the run's rows.\n", indent, unlimited);
    }
}

void check_add_text(struct text *out, const struct check *check, const char *against) {
    // A budget for every family says nothing of one that has no row.
    struct withheld_notes notes = {};
    if (check->count > 0 && check->comparison->row.run != nullptr) {
        withheld_notes_add_recorded(&notes, &check->comparison->row.run->facts);
    }
    withheld_notes_add_text(out, &notes);
    withheld_notes_free(&notes);
    check_add_night_text(out, check, against, &(struct facts){}, nullptr);
}

void check_add_night_text(struct text *out, const struct check *check, const char *against,
                          const struct facts *earlier, const char *tonight) {
    for (int i = 0; i < check->count; i++) {
        if (check_fails(check, &check->comparison[i])) {
            struct text name = {};
            comparison_add_name(&name, &check->comparison[i]);
            text_add_format(out, FAILING_ROW "%s\n", name.bytes);
            const char *since = facts_get(earlier, name.bytes);
            add_cause(out, &check->comparison[i], against, "  ",
                      since != nullptr ? since : tonight);
            text_free(&name);
        }
    }
    add_notes(out, check, "");
    if (check->limits == 0) {
        text_add_format(out, "Failed against %s: nothing was compared.\n", against);
    } else if (check->failures > 0) {
        text_add_format(out, "Failed against %s: %d of %d rows.\n", against, check->failures,
                        check->count);
    } else {
        text_add_format(out, "Passed against %s: %d limit%s kept.\n", against, check->limits,
                        check->limits == 1 ? "" : "s");
    }
}

// In a test's name, # would start a directive such as SKIP, and meson knows no way to escape it.
static void add_tap_line(struct text *out, int number, bool fails,
                         const struct comparison *comparison) {
    text_add_format(out, "%sok %d - ", fails ? "not " : "", number);
    size_t start = out->length;
    comparison_add_name(out, comparison);
    for (char *c = out->bytes + start; (c = strpbrk(c, "#\r\n")) != nullptr;) {
        *c = '_';
    }
    text_add(out, "\n");
}

void check_add_tap(struct text *out, const struct check *check, const char *against) {
    int tests = 0;
    for (int i = 0; i < check->count; i++) {
        const struct comparison *comparison = &check->comparison[i];
        bool fails = check_fails(check, comparison);
        if (fails || comparison->finding == FINDING_KEPT) {
            add_tap_line(out, ++tests, fails, comparison);
        }
        if (fails) {
            add_cause(out, comparison, against, "# ", nullptr);
        }
    }
    if (check->limits == 0) {
        text_add_format(out, "not ok %d - nothing was compared\n", ++tests);
    }
    add_notes(out, check, "# ");
    text_add_format(out, "1..%d\n", tests);
}
