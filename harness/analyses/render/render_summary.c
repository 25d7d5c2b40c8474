#include "harness/analyses/render/render_summary.h"

#include "reports/analyses/digits.h"
#include "reports/base/number.h"
#include "reports/run/tables.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

void render_table_add(struct text *out, struct group *group) {
    summary_table_add(out, &(struct results){.count = 1, .group = &group});
}

// Of the first kernel that fails at all, the worst ray of its commonest failure.
static void print_a_failure(const struct camera *camera, const struct group *group) {
    for (int i = 0; i < group->kernel_count; i++) {
        const struct kernel_results *kernel = &group->kernel[i];
        enum outcome commonest = FIRST_FAILURE;
        for (enum outcome outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
            commonest = kernel->outcome[outcome] > kernel->outcome[commonest] ? outcome : commonest;
        }
        if (kernel->outcome[commonest] > 0) {
            struct ray_case one = camera->scene;
            memcpy(one.value, kernel->worst[commonest].kept->value, sizeof one.value);
            printf("To see why %s gets a pixel wrong:\n", kernel->name);
            explain_command_print(&one, kernel->options);
            return;
        }
    }
    puts("No pixel that was judged has a false hit, a false miss or a wrong root.");
}

// Such a pixel is drawn as a miss is.
static void print_unjudged(const struct group *group) {
    struct withheld_notes notes = {};
    for (int i = 0; i < group->kernel_count; i++) {
        uint64_t pixels = group->kernel[i].outcome[OUTCOME_UNJUDGED];
        if (pixels > 0) {
            printf("Pixels that are unjudged for %s, and so left blank: %s.\n",
                   group->kernel[i].name, count_grouped(pixels).text);
        }
        withheld_notes_add(&notes, group, i, false);
    }
    withheld_notes_print(&notes);
    withheld_notes_free(&notes);
}

void render_summary_print(const struct plate *plate, const struct camera *camera,
                          const struct group *group) {
    const double *o = &camera->scene.value[COLUMN_O];
    const double *d = camera->forward;
    printf("%s, %s: %d by %d pixels\nfrom o=%.9g,%.9g,%.9g along d=%.4f,%.4f,%.4f, with a field of "
           "view of %.3g degrees\n\n",
           group->shape->name, precision_name(group->precision), plate->panel_width,
           plate->panel_height, o[0], o[1], o[2], d[0], d[1], d[2],
           atan(camera->spread) * 360 / M_PI);
    struct terminal_table table = {.align = "lrrrrrr"};
    terminal_table_add_row(&table, "|true|false|false|wrong|non-|ulp");
    terminal_table_add_row(&table, "kernel|hit|hit|miss|root|finite|max");
    for (int i = 0; i < group->kernel_count; i++) {
        const struct kernel_results *kernel = &group->kernel[i];
        terminal_table_add(&table, "%s", kernel->name);
        for (enum outcome outcome = 0; outcome <= LAST_FAILURE; outcome++) {
            if (outcome != OUTCOME_TRUE_MISS) {
                terminal_table_add(&table, "%s",
                                   share_brief(kernel->outcome[outcome], group->rays).text);
            }
        }
        double most = kernel_max_ulp(kernel);
        terminal_table_add(&table, "%s", isnan(most) ? "-" : number_brief(most).text);
    }
    terminal_table_print(&table);
    putchar('\n');
    print_unjudged(group);
    print_a_failure(camera, group);
}
