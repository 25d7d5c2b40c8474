// The table of kernels against families.
#include "reports/base/number.h"
#include "reports/page/markup.h"
#include "reports/page/sections.h"

#include <stdlib.h>

constexpr int HOTTEST = 5;

static const struct run_row *find_row(struct span tracks, const char *kernel) {
    for (int i = 0; i < tracks.count; i++) {
        if (strcmp(tracks.track[i].row.kernel->name, kernel) == 0) {
            return &tracks.track[i].row;
        }
    }
    return nullptr;
}

// One step for each decade of the failure rate, the hottest from 10% up.
static int heat_of(struct run_row row) {
    double rate = run_row_figure(row, FIGURE_FAILURES) /
                  fmax((double)kernel_rays_asked(row.group, row.kernel), 1);
    return rate == 0 ? 0 : (int)fmin(fmax(floor(log10(rate)) + HOTTEST + 1, 1), HOTTEST);
}

static void add_cell(struct text *out, struct run_row row) {
    html(out, "<td class=\"h%d\" title=\"%s rays in %s", heat_of(row),
         count_grouped(row.group->rays).text, stored_name(row.run));
    for (enum outcome outcome = FIRST_FAILURE; outcome <= OUTCOME_UNJUDGED; outcome++) {
        html(out, "\n%s %s", outcome_name(outcome),
             count_grouped(row.kernel->outcome[outcome]).text);
    }
    double p99 = run_row_figure(row, FIGURE_P99);
    for (int figure = FIGURE_P50; figure <= FIGURE_MAX && !isnan(p99); figure++) {
        html(out, "\n%s %s", figure_name(figure), number_brief(run_row_figure(row, figure)).text);
    }
    uint64_t asked = kernel_rays_asked(row.group, row.kernel);
    html(out, "\">%s<small>%s</small></td>",
         asked > 0 ? share_brief(kernel_failures(row.kernel), asked).text : "-",
         asked == 0                             ? "not judged"
         : row.kernel->contract.judges_only_hit ? "t not judged"
         : isnan(p99)                           ? "no hits"
                                                : number_brief(p99).text);
}

void section_overview(struct text *out, const struct timeline *, struct span scene) {
    html(out, "<div class=\"scroll\"><table class=\"heat\"><tr><td></td>");
    for (struct span family = {}; span_next(scene, KEY_FAMILY, &family);) {
        html(out, "<th>%s</th>", family.track->row.group->family);
    }
    html(out, "</tr>\n");
    struct name_list kernels = span_names(scene, KEY_KERNEL);
    for (int i = 0; i < kernels.count; i++) {
        html(out, "<tr><th>%s</th>", kernels.name[i]);
        for (struct span family = {}; span_next(scene, KEY_FAMILY, &family);) {
            const struct run_row *row = find_row(family, kernels.name[i]);
            if (row != nullptr) {
                add_cell(out, *row);
            } else {
                html(out, "<td></td>");
            }
        }
        html(out, "</tr>\n");
    }
    html(out, "</table></div>\n");
    free(kernels.name);
}
