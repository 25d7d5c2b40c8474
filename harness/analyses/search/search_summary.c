#include "harness/analyses/search/search_summary.h"

#include "reports/analyses/digits.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

static const struct finding {
    enum outcome outcome;
    const char *lead, *unit;
} findings[] = {
    {OUTCOME_TRUE_HIT, "a hit that is wrong by", " ulp"},
    {OUTCOME_FALSE_HIT, "a false hit at margin", ""},
    {OUTCOME_FALSE_MISS, "a false miss at margin", ""},
    {OUTCOME_WRONG_ROOT, "a wrong root, out by", " ulp"},
    {OUTCOME_NON_FINITE, "a hit at NaN or infinity, at margin", ""},
};

// nullptr if none was found.
static const struct worst_case *worst_of(const struct group *group, int kernel,
                                         enum outcome outcome) {
    const struct worst_list *list = &group->kernel[kernel].worst[outcome];
    return list->count > 0 ? list->kept : nullptr;
}

static struct number_text measure_of(const struct worst_case *found) {
    double measure = isnan(found->ulp) ? found->margin : found->ulp;
    return isnan(measure) ? (struct number_text){"none"} : number_brief(measure);
}

static void print_table(struct group *const *group, int count) {
    struct terminal_table table = {.align = "llrrrrr"};
    terminal_table_add_row(&table, "||true hit|false hit|false miss|wrong root|non-finite");
    terminal_table_add_row(&table, "family|kernel|ulp|margin|margin|ulp|margin");
    for (int i = 0; i < count; i++) {
        for (int kernel = 0; kernel < group[i]->kernel_count; kernel++) {
            terminal_table_add(&table, "%s", kernel == 0 ? group[i]->family : "");
            terminal_table_add(&table, "%s", group[i]->kernel[kernel].name);
            for (int j = 0; j < COUNT_OF(findings); j++) {
                const struct worst_case *found = worst_of(group[i], kernel, findings[j].outcome);
                terminal_table_add(&table, "%s", found != nullptr ? measure_of(found).text : "-");
            }
        }
    }
    terminal_table_print(&table);
}

// The worst of all the families.
static void print_finding(struct group *const *group, int count, int kernel,
                          const struct finding *finding) {
    const struct group *worst_group = nullptr;
    double worst = -1;
    for (int i = 0; i < count; i++) {
        const struct worst_case *found = worst_of(group[i], kernel, finding->outcome);
        if (found != nullptr &&
            worst_badness(finding->outcome, found->ulp, found->margin) > worst) {
            worst = worst_badness(finding->outcome, found->ulp, found->margin);
            worst_group = group[i];
        }
    }
    if (worst_group != nullptr) {
        const struct worst_case *found = worst_of(worst_group, kernel, finding->outcome);
        printf("  %s %s%s (%s):\n", finding->lead, measure_of(found).text, finding->unit,
               worst_group->family);
        struct ray_case one = {.shape = worst_group->shape, .precision = worst_group->precision};
        memcpy(one.value, found->value, sizeof one.value);
        explain_command_print(&one, worst_group->kernel[kernel].options);
    }
}

static void print_section(struct group *const *group, int count) {
    printf("%s, %s: the worst of %s tries for each family and kernel\n\n", group[0]->shape->name,
           precision_name(group[0]->precision), count_grouped(group[0]->rays).text);
    print_table(group, count);
    for (int kernel = 0; kernel < group[0]->kernel_count; kernel++) {
        printf("\n%s:\n", group[0]->kernel[kernel].name);
        for (int i = 0; i < COUNT_OF(findings); i++) {
            print_finding(group, count, kernel, &findings[i]);
        }
    }
    putchar('\n');
}

void search_summary_print(const struct results *results) {
    struct group *const *group = results->group;
    for (int start = 0, end = 1; end <= results->count; end++) {
        if (end == results->count || group[end]->shape != group[start]->shape ||
            group[end]->precision != group[start]->precision) {
            print_section(&group[start], end - start);
            start = end;
        }
    }
    puts("Each figure is a lower bound: a worse case may exist, and - means only that none was\n"
         "found. The margin is 0 on the silhouette, and 1 through the centre of a sphere.");
}
