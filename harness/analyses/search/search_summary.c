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
    if (kernel < 0) {
        return nullptr;
    }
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
static void print_finding(const struct run_section *section, const char *kernel,
                          const struct finding *finding) {
    const struct group *its_group = nullptr;
    const struct worst_case *worst = nullptr;
    for (int i = 0; i < section->count; i++) {
        const struct group *group = section->group[i];
        const struct worst_case *found =
            worst_of(group, group_find_kernel(group, kernel), finding->outcome);
        if (found != nullptr &&
            (worst == nullptr || worst_badness(finding->outcome, found->ulp, found->margin) >
                                     worst_badness(finding->outcome, worst->ulp, worst->margin))) {
            worst = found;
            its_group = group;
        }
    }
    if (worst == nullptr) {
        return;
    }
    printf("  %s %s%s (%s)", finding->lead, measure_of(worst).text, finding->unit,
           its_group->family);
    double by_scene = worst_error_by_scene(its_group, worst);
    if (!isnan(by_scene)) {
        printf(", where the true t is 0: that is %s of the scene's size",
               number_brief(by_scene).text);
    }
    puts(":");
    struct ray_case one = worst_ray_case(its_group, worst);
    explain_command_print(&one, its_group->kernel[group_find_kernel(its_group, kernel)].options);
}

static bool judges_only_hit(const struct run_section *section, const char *name) {
    for (int i = 0; i < section->count; i++) {
        int kernel = group_find_kernel(section->group[i], name);
        if (kernel >= 0) {
            return section->group[i]->kernel[kernel].contract.judges_only_hit;
        }
    }
    return false;
}

static void print_section(const struct run_section *section) {
    const struct group *first = section->group[0];
    printf("%s, %s: the worst of %s tries for each family and kernel\n\n", first->shape->name,
           precision_name(first->precision), count_grouped(first->rays).text);
    print_table(section->group, section->count);
    for (int kernel = 0; kernel < section->kernel_count; kernel++) {
        const char *name = section->kernel[kernel];
        printf("\n%s%s:\n", name, judges_only_hit(section, name) ? ", whose t is not judged" : "");
        for (int i = 0; i < COUNT_OF(findings); i++) {
            print_finding(section, name, &findings[i]);
        }
    }
    putchar('\n');
}

void search_summary_print(const struct results *results) {
    for (struct run_section section = {}; results_next_section(results, &section);) {
        print_section(&section);
    }
    puts("Each figure is a lower bound: a worse case may exist, and - means only that none was\n"
         "found. The margin is 0 on the silhouette, and 1 through the centre of a sphere.");
    withheld_notes_print(&results->withheld);
}
