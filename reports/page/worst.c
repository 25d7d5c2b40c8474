// Each kernel's worst ray of each outcome in each family.
#include "reports/base/number.h"
#include "reports/page/markup.h"
#include "reports/page/sections.h"
#include "reports/stored/rerun.h"

#include <stdlib.h>

static void add_figure(struct text *out, double x) {
    html(out, "<td class=\"number\">%s</td>", isnan(x) ? "" : number_brief(x).text);
}

static void add_cases(struct text *out, struct run_row row) {
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        const struct worst_list *list = &row.kernel->worst[outcome];
        if (list->count > 0) {
            html(out, "<tr><td>%s</td><td>%s</td>", row.group->family, outcome_name(outcome));
            add_figure(out, list->kept[0].ulp);
            add_figure(out, list->kept[0].margin);
            struct text command = {};
            rerun_add_case(&command, row.group, row.kernel, &list->kept[0]);
            html(out, "<td class=\"rest\">");
            html_add_command(out, &command);
            html(out, "</td></tr>\n");
        }
    }
}

void section_worst(struct text *out, const struct timeline *, struct span scene) {
    struct name_list kernels = span_names(scene, KEY_KERNEL);
    for (int kernel = 0; kernel < kernels.count; kernel++) {
        html(out,
             "<details%s><summary>%s</summary><div class=\"scroll short\"><table><tr>"
             "<th>family</th><th>outcome</th><th class=\"number\">ulp</th>"
             "<th class=\"number\">margin</th><th>command</th></tr>\n",
             kernel == 0 ? " open" : "", kernels.name[kernel]);
        for (int i = 0; i < scene.count; i++) {
            if (strcmp(scene.track[i].row.kernel->name, kernels.name[kernel]) == 0) {
                add_cases(out, scene.track[i].row);
            }
        }
        html(out, "</table></div></details>\n");
    }
    free(kernels.name);
}
