#include "reports/terminal/summary.h"

#include "reference/memory.h"
#include "reports/base/number.h"
#include "reports/csv/case_text.h"
#include "reports/run/excuse.h"
#include "reports/terminal/full_table.h"
#include "reports/terminal/terminal_table.h"
#include "reports/terminal/unexcused.h"

#include <stdio.h>
#include <stdlib.h>

// The kernels share so many lines, though each has at least one.
constexpr int SUMMARY_LINES = 15;

struct summary {
    const struct facts *facts;
    int lines_each;
    struct failure next; // to look into; all zero if there is none
    bool has_list, has_more, has_excused;
};

// One kernel's outcomes on all families.
struct totals {
    uint64_t outcome[OUTCOMES];
    uint64_t judged;
    struct contract contract;
};

static struct totals totals_of(const struct run_section *section, const char *name) {
    struct totals totals = {};
    for (int i = 0; i < section->count; i++) {
        const struct group *group = section->group[i];
        int kernel = group_find_kernel(group, name);
        for (enum outcome outcome = 0; outcome < OUTCOMES && kernel >= 0; outcome++) {
            uint64_t rays = group->kernel[kernel].outcome[outcome];
            totals.outcome[outcome] += rays;
            totals.judged += outcome != OUTCOME_UNJUDGED ? rays : 0;
            totals.contract = group->kernel[kernel].contract;
        }
    }
    return totals;
}

static void add_example(struct terminal_table *table, const struct failure *failure) {
    const struct worst_case *worst = failure->worst;
    struct ray_case one = worst_ray_case(failure->group, worst);
    const char *rule = hit_broken_rule(&one, failure->kernel->contract, worst->t);
    double by_scene = worst_error_by_scene(failure->group, worst);
    if (case_is_invalid(&one)) {
        terminal_table_add(table, "an invalid case");
    } else if (isfinite(worst->t) && rule != nullptr) {
        terminal_table_add(table, "a hit %.*s", (int)strcspn(rule, ","), rule);
    } else if (!isnan(by_scene)) {
        terminal_table_add(table, "%s of the scene's size off", number_brief(by_scene).text);
    } else if (!isnan(worst->ulp) && worst->t_exact == 0) {
        terminal_table_add(table, "t = %s, not 0", number_brief(worst->t).text);
    } else if (!isnan(worst->ulp)) {
        terminal_table_add(table, "%s ulp off", number_brief(worst->ulp).text);
    } else if (isnan(worst->margin)) {
        terminal_table_add(table, "%s", "");
    } else {
        terminal_table_add(table, "margin %s", number_brief(worst->margin).text);
    }
}

static void add_failures(struct terminal_table *table, const struct unexcused *found) {
    static const char *const names[OUTCOMES] = {[OUTCOME_TRUE_HIT] = "inexact t",
                                                [OUTCOME_FALSE_HIT] = "false hit",
                                                [OUTCOME_FALSE_MISS] = "false miss",
                                                [OUTCOME_WRONG_ROOT] = "wrong root",
                                                [OUTCOME_NON_FINITE] = "non-finite"};
    for (int i = 0; i < found->count; i++) {
        const struct failure *failure = &found->failure[i];
        terminal_table_add(table, "%s", i == 0 ? found->kernel : "");
        terminal_table_add(table, "%s", failure->group->family);
        terminal_table_add(table, "%s", names[failure->outcome]);
        terminal_table_add(table, "%s", share_brief(failure->rays, failure->group->rays).text);
        terminal_table_add(table, "%d of %d", failure->unexcused, failure->examined);
        add_example(table, failure);
    }
}

static void add_remark(struct terminal_table *table, const char *kernel, const char *remark) {
    terminal_table_add(table, "%s", kernel);
    terminal_table_add(table, "%s", remark);
}

static void add_remarks(struct terminal_table *table, const struct unexcused *found,
                        struct totals totals) {
    const uint64_t *rays = totals.outcome;
    if (totals.judged == 0) {
        add_remark(table, found->kernel, "no ray was judged");
        return;
    }
    if (totals.contract.judges_only_hit) {
        terminal_table_add(table, "%s", found->kernel);
        terminal_table_add(table, "false misses: %s; false hits: %s; in %s rays. t is not judged",
                           count_grouped(rays[OUTCOME_FALSE_MISS]).text,
                           count_grouped(rays[OUTCOME_FALSE_HIT]).text,
                           count_grouped(totals.judged).text);
    } else if (found->kinds == 0) {
        terminal_table_add(table, "%s", found->kernel);
        terminal_table_add(table,
                           rays[OUTCOME_TRUE_HIT] > 0
                               ? "no failure in %s rays, and no t over %d ulp off"
                               : "no failure in %s rays, but none of them hits",
                           count_grouped(totals.judged).text, GOOD_ULPS);
    }
    if (found->kinds > 0 && found->count == 0) {
        add_remark(table, found->kernel,
                   "it errs, but rounding excuses the worst rays of each kind");
    }
    if (totals.contract.touch == TOUCH_EITHER && rays[OUTCOME_UNJUDGED] > 0) {
        terminal_table_add(table, "%s", found->kernel);
        terminal_table_add(table, "unjudged rays: %s, counting any that touch=either leaves open",
                           count_grouped(rays[OUTCOME_UNJUDGED]).text);
    }
}

static bool is_users_code(const struct summary *summary, const struct failure *failure) {
    char *key = string_format(SOURCE_FACT "%s", failure->kernel->name);
    bool has_source = facts_get(summary->facts, key) != nullptr;
    free(key);
    return has_source;
}

// The user's own code comes first, and even if the list has nothing on it.
static void offer_next(struct summary *summary, struct failure failure) {
    const struct failure *next = &summary->next;
    int rank = 2 * is_users_code(summary, &failure) + (failure.worst != nullptr);
    int to_beat =
        next->group != nullptr ? 2 * is_users_code(summary, next) + (next->worst != nullptr) : 0;
    bool is_of_file = strcmp(failure.group->family, "input") == 0;
    if ((is_of_file ? failure.worst != nullptr : failure.kernel->options[0] != '\0') &&
        (rank > to_beat ||
         (rank == to_beat && failure.worst != nullptr && failure_is_worse(&failure, next)))) {
        summary->next = failure;
    }
}

static int worst_kernel_first(const void *one, const void *other) {
    const struct unexcused *const *x = one;
    const struct unexcused *const *y = other;
    int order = (*x)->count > 0 && (*y)->count > 0
                    ? failure_is_worse((*y)->failure, (*x)->failure) -
                          failure_is_worse((*x)->failure, (*y)->failure)
                    : (*y)->count - (*x)->count;
    return order != 0 ? order : (*x > *y) - (*x < *y);
}

static void print_section(struct summary *summary, const struct run_section *section) {
    struct unexcused *all = allocate((size_t)section->kernel_count, sizeof *all);
    const struct unexcused *ranked[MAX_KERNELS];
    for (int i = 0; i < section->kernel_count; i++) {
        all[i] = unexcused_find(section, section->kernel[i], summary->lines_each);
        ranked[i] = &all[i];
    }
    qsort(ranked, (size_t)section->kernel_count, sizeof *ranked, worst_kernel_first);
    struct terminal_table failures = {.align = "lllrrl"};
    struct terminal_table remarks = {.align = "ll"};
    if (ranked[0]->count > 0) {
        terminal_table_add_row(&failures, "kernel|family|failure|rays|unexcused|such as");
        summary->has_list = true;
    }
    for (int i = 0; i < section->kernel_count; i++) {
        const struct unexcused *found = ranked[i];
        add_failures(&failures, found);
        add_remarks(&remarks, found, totals_of(section, found->kernel));
        summary->has_more |= found->has_more;
        summary->has_excused |= found->kinds > 0;
        if (found->count > 0) {
            offer_next(summary, found->failure[0]);
        }
    }
    for (int i = 0; i < section->group[0]->kernel_count; i++) {
        offer_next(summary, (struct failure){.group = section->group[0],
                                             .kernel = &section->group[0]->kernel[i]});
    }
    section_print_title(section);
    struct terminal_table *tables[] = {&failures, &remarks};
    for (int i = 0; i < 2; i++) {
        if (tables[i]->count > 0) {
            terminal_table_print(tables[i]);
            putchar('\n');
        }
    }
    free(all);
}

static void print_key(const struct summary *summary, bool with_table) {
    if (summary->has_list) {
        printf(
            "Listed, worst first, are failures that rounding the inputs does not excuse. rays is "
            "the\n"
            "share of the family that fails so, excused or not; an inexact t is over %d ulp off.\n",
            GOOD_ULPS);
    }
    if (summary->has_excused) {
        printf("Only the %d worst rays of each kind are examined for an excuse.", WORST_KEPT);
        printf("%s\n", summary->has_more ? " Lesser kinds are left off." : "");
    }
    if (!with_table) {
        puts("summary.csv has every row, and --table prints them.");
    }
}

// A file's rays are the user's own, and diagnose would try others.
static void print_next(const struct failure *next) {
    struct text command = {};
    if (strcmp(next->group->family, "input") == 0) {
        struct ray_case one = worst_ray_case(next->group, next->worst);
        case_add_explain_command(&command, &one, next->kernel->options);
    } else {
        text_add_format(&command, "rayulp diagnose --shape %s --precision %s %s",
                        next->group->shape->name, precision_name(next->group->precision),
                        next->kernel->options);
    }
    printf("\nNext: %s\n\n", command.bytes);
    text_free(&command);
}

void summary_print(const struct results *results, const struct facts *facts, bool with_table) {
    if (with_table) {
        full_table_print(results);
    }
    int kernels = 0;
    for (struct run_section section = {}; results_next_section(results, &section);) {
        kernels += section.kernel_count;
    }
    int lines_each = kernels > 0 && kernels < SUMMARY_LINES ? SUMMARY_LINES / kernels : 1;
    struct summary summary = {
        .facts = facts, .lines_each = lines_each < MOST_UNEXCUSED ? lines_each : MOST_UNEXCUSED};
    for (struct run_section section = {}; results_next_section(results, &section);) {
        print_section(&summary, &section);
    }
    print_key(&summary, with_table);
    withheld_notes_print(&results->withheld);
    if (summary.next.group != nullptr) {
        print_next(&summary.next);
    }
}
