#include "harness/analyses/explain/explain_kernels.h"

#include "harness/analyses/explain/blame.h"
#include "harness/analyses/explain/explain_truth.h"
#include "harness/analyses/explain/fault.h"
#include "harness/rays/shape_words.h"
#include "reference/ulp.h"
#include "reports/base/fail.h"
#include "reports/run/withheld.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>
#include <stdlib.h>

// What one kernel made of the ray.
struct account {
    const struct kernel *kernel;
    struct answer answer;
    enum outcome outcome;
    double t_exact, ulps; // NaN where they do not apply
    bool is_wrong;
    enum promise withheld_by;    // PROMISES if it was given the ray
    bool is_left_open;           // by touch=either
    struct compared_steps steps; // none for a user's kernel or an invalid case
    struct blame blame;
};

static void draw_up(struct account *account, const struct kernel *kernel,
                    const struct judged_batch *judged, const struct verdicts *verdicts,
                    const struct ray_case *one) {
    while (account->withheld_by < PROMISES &&
           !row_set_has(&verdicts->withheld.by[account->withheld_by], 0)) {
        account->withheld_by++;
    }
    account->is_left_open = ray_is_left_open(judged, kernel->contract);
    account->kernel = kernel;
    account->answer = (struct answer){verdicts->answers.hit[0] != 0, verdicts->answers.t[0]};
    account->outcome = verdict_outcome(verdicts, 0);
    account->t_exact = verdicts->truths->t[0];
    account->ulps = verdict_ulp(verdicts, 0);
    account->is_wrong = account->ulps > GOOD_ULPS ||
                        (account->outcome >= FIRST_FAILURE && account->outcome <= LAST_FAILURE);
    if (kernel->formula != nullptr && !case_is_invalid(one) && account->withheld_by == PROMISES) {
        account->steps = steps_compare(kernel->formula, one);
    }
    if (account->steps.count > 0 && account->is_wrong) {
        account->blame = blame_find(&account->steps, one, account->answer, account->t_exact);
    }
}

static struct number_text computed_text(enum precision precision, double x) {
    return isnan(x) ? number_exact(x) : exact_text(precision, (long double)x);
}

static void add_answer(struct terminal_table *table, const struct account *account,
                       const struct ray_case *one, double shown_t) {
    bool has_error = !isnan(account->ulps);
    double distance =
        account->ulps * ulp_of(one->precision, account->t_exact) * direction_length(one);
    terminal_table_add(table, "%s", account->kernel->name);
    terminal_table_add(table, "%s", outcome_name(account->outcome));
    terminal_table_add(table, "%s",
                       account->withheld_by < PROMISES ? "not asked"
                       : !account->answer.hit          ? "miss"
                       : account->kernel->contract.judges_only_hit
                           ? "hit"
                           : computed_text(one->precision, account->answer.t).text);
    terminal_table_add(table, "%s", has_error ? number_brief(account->ulps).text : "-");
    terminal_table_add(table, "%s", has_error ? number_brief(distance).text : "-");
    const struct blame *blame = &account->blame;
    terminal_table_add(table, "%s",
                       blame->step != nullptr          ? step_name(blame->step->computed.step)
                       : blame->cause == CAUSE_CHOICE  ? "a choice"
                       : blame->cause == CAUSE_KEPT    ? "the outline"
                       : blame->cause == CAUSE_DROPPED ? "a test"
                                                       : "");
    if (account->t_exact == shown_t || (isnan(account->t_exact) && isnan(shown_t))) {
        terminal_table_add_row(table, "");
    } else {
        terminal_table_add(
            table, "(under %s the truth is %s)", contract_text(account->kernel->contract).text,
            isnan(account->t_exact) ? "a miss" : number_exact(account->t_exact).text);
    }
}

static void add_step(struct terminal_table *table, const struct account *account,
                     const struct compared_step *step) {
    enum precision precision = account->steps.precision;
    double lost = step_bits_lost(step, precision);
    for (int i = 0; i < step->computed.count; i++) {
        terminal_table_add(table, "%s%.*s", step_name(step->computed.step),
                           step->computed.count > 1 ? 2 : 0, &".x.y.z"[2 * (size_t)i]);
        terminal_table_add(table, "%s", computed_text(precision, step->computed.value[i]).text);
        terminal_table_add(table, "%s", exact_text(precision, step->exact[i]).text);
        terminal_table_add(table, "%s",
                           i > 0 || isnan(lost)                ? ""
                           : lost == precision_bits(precision) ? "all"
                                                               : number_brief(lost).text);
        terminal_table_add(table, "%s",
                           i == 0 && step == account->blame.step ? "<- lost here" : "");
    }
}

static void print_details(const struct account *account, const struct ray_case *one) {
    if (account->steps.count == 0 && !account->is_wrong) {
        return;
    }
    struct text out = {};
    text_add(&out, account->steps.count > 0 ? ", step by step" : "");
    if (account->steps.count > 0 && shape_is_bounded(one->shape)) {
        text_add(&out, ", for ");
        shape_add_parts(&out, one->shape, 1);
        text_add(&out, " before it is clipped");
    }
    printf("\n%s%s:\n", account->kernel->name, text_string(&out));
    text_free(&out);
    if (account->steps.count > 0) {
        struct terminal_table table = {.align = "lrrrl"};
        terminal_table_add_row(&table, "step|computed|exact|bits lost|");
        for (int i = 0; i < account->steps.count; i++) {
            add_step(&table, account, &account->steps.step[i]);
        }
        terminal_table_print(&table);
        if (account->is_wrong) {
            putchar('\n');
            blame_add_text(&out, account->blame, &account->steps, one->shape);
            paragraph_print(&out, 2);
        }
    }
    if (account->is_wrong) {
        fault_add_text(&out, one, account->kernel->contract, account->answer, account->t_exact,
                       account->ulps);
    }
    paragraph_print(&out, 2);
}

static void print_why_unjudged(const struct account *account) {
    struct text out = {};
    if (account->withheld_by < PROMISES) {
        text_add_format(&out, "%s %s, so it was not given this ray. To have it judged, %s.",
                        account->kernel->name, promise_text(account->withheld_by),
                        promise_remedy(account->withheld_by));
    } else if (account->is_left_open) {
        text_add_format(
            &out,
            "%s is not judged: the ray only touches the shape there, and touch=either lets "
            "it count that or not. To have it judged, give --contract touch=hit or touch=miss.",
            account->kernel->name);
    } else {
        return;
    }
    putchar('\n');
    paragraph_print(&out, 0);
}

static void print_right_ones(const struct account *accounts, int count) {
    struct text names = {};
    int right = 0;
    int judged = 0;
    bool has_hit = false;
    for (const struct account *account = accounts; account < accounts + count; account++) {
        if (account->outcome == OUTCOME_UNJUDGED) {
            continue;
        }
        judged++;
        bool judges_t = !account->kernel->contract.judges_only_hit;
        has_hit |= judges_t && !isnan(account->t_exact);
        if (!account->is_wrong) {
            text_add_format(&names, "%s%s%s", right++ > 0 ? ", " : "", account->kernel->name,
                            !judges_t && account->answer.hit ? " (whose t is not judged)" : "");
        }
    }
    if (judged == 0) {
        return;
    }
    struct text out = {};
    text_add(&out, "Right for the numbers as given to the kernels");
    if (has_hit) {
        text_add_format(&out, ", to within %d ulp", GOOD_ULPS);
    }
    text_add_format(&out, ": %s.",
                    right > 0        ? names.bytes
                    : judged < count ? "none that was judged"
                                     : "none of these kernels");
    putchar('\n');
    paragraph_print(&out, 0);
    text_free(&names);
}

void explain_kernels(const struct judged_batch *judged, const struct lineup *lineup, int detailed,
                     double shown_t) {
    struct ray_case one = cases_get(judged->cases, 0);
    struct account *accounts = allocate((size_t)lineup->count, sizeof *accounts);
    struct terminal_table table = {.align = "llrrrll"};
    terminal_table_add_row(&table, "kernel|outcome|t|error in ulps|in units|lost at|");
    for (int i = 0; i < lineup->count; i++) {
        draw_up(&accounts[i], &lineup->kernel[i], judged, &judged->kernel[i], &one);
        add_answer(&table, &accounts[i], &one, shown_t);
    }
    putchar('\n');
    terminal_table_print(&table);
    for (int i = 0; i < detailed; i++) {
        print_details(&accounts[i], &one);
    }
    for (int i = 0; i < lineup->count; i++) {
        print_why_unjudged(&accounts[i]);
    }
    print_right_ones(accounts, lineup->count);
    free(accounts);
}
