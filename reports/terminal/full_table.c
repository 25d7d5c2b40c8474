#include "reports/terminal/full_table.h"

#include "reports/base/number.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

void section_print_title(const struct run_section *section) {
    const struct group *first = section->group[0];
    printf("%s, %s: ", first->shape->name, precision_name(first->precision));
    if (section->count > 1) {
        printf("%d families of ", section->count);
    }
    printf("%s%s%s ray%s\n\n", count_grouped(first->rays).text, section->count > 1 ? "" : " ",
           section->count > 1 ? "" : first->family, first->rays == 1 ? "" : "s");
}

static void add_ulp(struct terminal_table *table, double ulp) {
    terminal_table_add(table, "%s", isnan(ulp) ? "-" : number_brief(ulp).text);
}

// Returns whether a maximum is against the scene's size.
static bool add_group(struct terminal_table *table, const struct group *group) {
    bool has_mark = false;
    for (int i = 0; i < group->kernel_count; i++) {
        const struct kernel_results *kernel = &group->kernel[i];
        terminal_table_add(table, "%s", i == 0 ? group->family : "");
        terminal_table_add(table, "%s", kernel->name);
        for (enum outcome outcome = FIRST_FAILURE; outcome <= OUTCOME_UNJUDGED; outcome++) {
            terminal_table_add(table, "%s",
                               share_brief(kernel->outcome[outcome], group->rays).text);
        }
        add_ulp(table, kernel_percentile(kernel, 50));
        add_ulp(table, kernel_percentile(kernel, 99));
        double by_scene = worst_error_by_scene(group, kernel->worst[OUTCOME_TRUE_HIT].kept);
        if (isnan(by_scene)) {
            add_ulp(table, kernel_max_ulp(kernel));
        } else {
            terminal_table_add(table, "%s*", number_brief(by_scene).text);
            has_mark = true;
        }
    }
    return has_mark;
}

void full_table_print(const struct results *results) {
    bool has_mark = false;
    for (struct run_section section = {}; results_next_section(results, &section);) {
        section_print_title(&section);
        struct terminal_table table = {.align = "llrrrrrrrr"};
        terminal_table_add_row(&table, "||false|false|wrong|non-|not|ulp|ulp|ulp");
        terminal_table_add_row(&table, "family|kernel|hit|miss|root|finite|judged|median|99%|max");
        for (int i = 0; i < section.count; i++) {
            has_mark |= add_group(&table, section.group[i]);
        }
        terminal_table_print(&table);
        putchar('\n');
    }
    puts(
        "Failures are shares of all rays. The ulp columns give the error of the true hits, in\n"
        "units in the last place: 0.5 is correctly rounded. The max is the sample's, not a bound.");
    if (has_mark) {
        puts("* is a share of the scene's size: the true t is 0 there, so ulps say nothing. Such\n"
             "hits swell the percentiles too.");
    }
    putchar('\n');
}
