#include "reports/terminal/summary.h"

#include "reports/base/number.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

// The groups of one shape and precision: they stand together.
struct section {
    struct group *const *group;
    int count;
};

static void add_ulp(struct terminal_table *table, double ulp) {
    terminal_table_add(table, "%s", isnan(ulp) ? "-" : number_brief(ulp).text);
}

static void add_group(struct terminal_table *table, const struct group *group) {
    for (int i = 0; i < group->kernel_count; i++) {
        const struct kernel_results *kernel = &group->kernel[i];
        terminal_table_add(table, "%s", i == 0 ? group->family : "");
        terminal_table_add(table, "%s", kernel->name);
        for (enum outcome outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
            terminal_table_add(table, "%s",
                               share_brief(kernel->outcome[outcome], group->rays).text);
        }
        add_ulp(table, kernel_percentile(kernel, 50));
        add_ulp(table, kernel_percentile(kernel, 99));
        add_ulp(table, kernel_max_ulp(kernel));
    }
}

static uint64_t failures_of(const struct group *group, const char *name) {
    int kernel = group_find_kernel(group, name);
    return kernel >= 0 ? kernel_failures(&group->kernel[kernel]) : 0;
}

static double failure_rate(const struct group *group, const char *kernel) {
    return (double)failures_of(group, kernel) / (double)group->rays;
}

// Names up to three families, worst first.
static void add_verdict(struct terminal_table *table, struct section section, const char *kernel) {
    struct text verdict = {};
    uint64_t named = 0;
    for (int place = 0; place < 3; place++) {
        int worst = -1;
        double worst_rate = 0;
        for (int i = 0; i < section.count; i++) {
            if ((named >> i & 1) == 0 && failure_rate(section.group[i], kernel) > worst_rate) {
                worst = i;
                worst_rate = failure_rate(section.group[i], kernel);
            }
        }
        if (worst >= 0) {
            const struct group *group = section.group[worst];
            text_add_format(&verdict, "%s %s of %s rays", named == 0 ? "fails most on" : ",",
                            share_brief(failures_of(group, kernel), group->rays).text,
                            group->family);
            named |= UINT64_C(1) << worst;
        }
    }
    terminal_table_add(table, "%s", kernel);
    terminal_table_add(table, "%s",
                       named != 0 ? verdict.bytes : "no wrong hit, miss or root in this sample");
    text_free(&verdict);
}

static void print_section(struct section section) {
    const struct group *first = section.group[0];
    printf("%s, %s: %s ray%s%s\n\n", first->shape->name, precision_name(first->precision),
           count_grouped(first->rays).text, first->rays == 1 ? "" : "s",
           section.count > 1 ? " a family" : "");
    struct terminal_table table = {.align = "llrrrrrrr"};
    terminal_table_add_row(&table, "||false|false|wrong|non-|ulp|ulp|ulp");
    terminal_table_add_row(&table, "family|kernel|hit|miss|root|finite|median|99%|max");
    for (int i = 0; i < section.count; i++) {
        add_group(&table, section.group[i]);
    }
    terminal_table_print(&table);
    putchar('\n');
    table.align = "ll";
    for (int kernel = 0; kernel < first->kernel_count; kernel++) {
        add_verdict(&table, section, first->kernel[kernel].name);
    }
    terminal_table_print(&table);
    putchar('\n');
}

void summary_print(const struct results *results) {
    for (int start = 0, end = 0; start < results->count; start = end) {
        const struct group *first = results->group[start];
        while (end < results->count && results->group[end]->shape == first->shape &&
               results->group[end]->precision == first->precision) {
            end++;
        }
        print_section((struct section){&results->group[start], end - start});
    }
    puts(
        "Failures are shares of all rays. The ulp columns give the error of the true hits, in\n"
        "units in the last place: 0.5 is correctly rounded. The max is the sample's, not a bound.");
    withheld_notes_print(&results->withheld);
}
