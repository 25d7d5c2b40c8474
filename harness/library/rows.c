// A run's counts as the caller reads them.
#include "harness/library/numbers.h"
#include "harness/library/results.h"
#include "reports/base/number.h"
#include "reports/csv/case_text.h"

#include <stdlib.h>

// OUTCOMES if no case was kept.
static enum outcome worst_outcome(const struct kernel_results *kernel) {
    for (enum outcome outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
        if (kernel->worst[outcome].count > 0) {
            return outcome;
        }
    }
    return kernel->worst[OUTCOME_TRUE_HIT].count > 0 ? OUTCOME_TRUE_HIT : OUTCOMES;
}

// No command can ask the callback again. The built-in kernels carry its contract instead.
static void add_explain(struct text *out, const struct ray_case *one, struct contract contract) {
    contract = contract_meaning(contract);
    char *options = contract_equal(contract, (struct contract){})
                        ? string_copy("")
                        : string_format("--kernel all --contract %s", contract_text(contract).text);
    case_add_explain_command(out, one, options);
    free(options);
}

static void add_answer(struct text *out, struct contract contract, bool is_hit, double t) {
    if (is_hit && !contract.judges_only_hit) {
        text_add_format(out, "t = %s", number_exact(t).text);
    } else {
        text_add(out, is_hit ? "a hit" : "a miss");
    }
}

static void add_worst(struct row *row, const struct group *group) {
    enum outcome outcome = worst_outcome(group->kernel);
    if (outcome == OUTCOMES) {
        return;
    }
    const struct worst_case *worst = group->kernel->worst[outcome].kept;
    struct ray_case one = worst_ray_case(group, worst);
    for (int column = 0; column < shape_case_columns(one.shape); column++) {
        number_put(&row->worst, one.precision, (size_t)column, one.value[column]);
    }
    if (precision_is_wide(one.precision)) {
        row->shown.worst_f64 = &row->worst.f64;
    } else {
        row->shown.worst_f32 = &row->worst.f32;
    }
    add_explain(&row->explain, &one, group->kernel->contract);
    text_add_format(&row->summary, "\nThe worst is a %s: it gave ", outcome_name(outcome));
    add_answer(&row->summary, group->kernel->contract, outcome != OUTCOME_FALSE_MISS, worst->t);
    text_add(&row->summary, ", and the truth is ");
    add_answer(&row->summary, group->kernel->contract, !isnan(worst->t_exact), worst->t_exact);
    text_add_format(&row->summary, ".\n  %s", row->explain.bytes);
}

static void add_counts(struct text *out, const struct group *group, const rayulp_row *shown) {
    text_add_format(out, "%s, %s %s, %s: %s rays", group->kernel->name,
                    precision_name(group->precision), group->shape->name, group->family,
                    count_grouped(group->rays).text);
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        if (group->kernel->outcome[outcome] > 0) {
            text_add_format(out, ", %s %s", count_grouped(group->kernel->outcome[outcome]).text,
                            outcome_name(outcome));
        }
    }
    text_add(out, ".");
    if (!isnan(shown->max_ulp)) {
        text_add_format(out, "\nError in ulps: median %s, 99%% %s, max %s.",
                        number_brief(shown->p50_ulp).text, number_brief(shown->p99_ulp).text,
                        number_brief(shown->max_ulp).text);
    }
    for (enum promise promise = 0; promise < PROMISES; promise++) {
        if (group->kernel->withheld[promise] > 0) {
            text_add_format(out, "\nIt %s, so it was not given %s of the rays.",
                            promise_text(promise),
                            count_grouped(group->kernel->withheld[promise]).text);
        }
    }
}

static void row_make(struct row *row, const struct group *group, const char *family,
                     const struct withheld_notes *notes) {
    const struct kernel_results *kernel = group->kernel;
    row->shown = (rayulp_row){
        .family = family,
        .rays = group->rays,
        .failures = kernel_failures(kernel),
        .true_hit = kernel->outcome[OUTCOME_TRUE_HIT],
        .true_miss = kernel->outcome[OUTCOME_TRUE_MISS],
        .false_hit = kernel->outcome[OUTCOME_FALSE_HIT],
        .false_miss = kernel->outcome[OUTCOME_FALSE_MISS],
        .wrong_root = kernel->outcome[OUTCOME_WRONG_ROOT],
        .non_finite = kernel->outcome[OUTCOME_NON_FINITE],
        .unjudged = kernel->outcome[OUTCOME_UNJUDGED],
        .p50_ulp = kernel_percentile(kernel, 50),
        .p99_ulp = kernel_percentile(kernel, 99),
        .max_ulp = kernel_max_ulp(kernel),
    };
    add_counts(&row->summary, group, &row->shown);
    for (int i = 0; i < notes->count; i++) {
        if (notes->note[i].left_out.length > 0) {
            text_add_format(&row->summary, "\nIt %s, so these families were left out:%s.",
                            promise_text(notes->note[i].promise), notes->note[i].left_out.bytes);
        }
    }
    add_worst(row, group);
    row->shown.summary = text_string(&row->summary);
    row->shown.explain = text_string(&row->explain);
}

void rows_make(struct rayulp_results *run, const struct lineup *lineup) {
    struct group *total = lineup_new_group(lineup, "all", "");
    for (int i = 0; i < run->results.count; i++) {
        const struct group *group = run->results.group[i];
        row_make(&run->row[i], group, group->family, &(struct withheld_notes){});
        group_add(total, group);
    }
    row_make(&run->total, total, "all", &run->results.withheld);
    group_free(total);
}

const rayulp_row *rayulp_total(const rayulp_results *results) {
    return results != nullptr ? &results->total.shown : nullptr;
}

const rayulp_row *rayulp_row_at(const rayulp_results *results, size_t index) {
    return results != nullptr && index < (size_t)results->results.count ? &results->row[index].shown
                                                                        : nullptr;
}

static void row_free(struct row *row) {
    text_free(&row->summary);
    text_free(&row->explain);
}

void rayulp_free(rayulp_results *results) {
    if (results == nullptr) {
        return;
    }
    for (int i = 0; i < results->results.count; i++) {
        row_free(&results->row[i]);
    }
    row_free(&results->total);
    results_free(&results->results);
    facts_free(&results->facts);
    free(results);
}
