// How to reproduce the report: each folder's command, and what it ran on.
#include "reports/page/markup.h"
#include "reports/page/sections.h"
#include "reports/stored/rerun.h"

static void add_command(struct text *out, const struct stored *stored) {
    struct text command = {};
    rerun_add_whole(&command, stored, true);
    html_add_command(out, &command);
}

static void add_row(struct text *out, const struct stored *stored) {
    html(out, "<tr><th>%s</th><td>%s, rayulp %s, %s, %s", stored_name(stored),
         stored_fact(stored, "finished"), stored_fact(stored, "version"),
         stored_fact(stored, "compiler"), stored_fact(stored, "cpu"));
    if (stored_is_night(stored)) {
        html(out, ", <b class=\"%s\">%s</b>", night_failed(stored) ? "bad" : "good",
             stored_fact(stored, "verdict"));
    }
    add_command(out, stored);
    html(out, "</td></tr>\n");
}

static void add_facts(struct text *out, const struct stored *stored) {
    html(out, "<details><summary>All that %s records</summary><table class=\"pairs\">\n",
         stored_name(stored));
    for (int i = 0; i < stored->facts.count; i++) {
        html(out, "<tr><th>%s</th><td>%s</td></tr>\n", stored->facts.fact[i].key,
             stored->facts.fact[i].value);
    }
    html(out, "</table></details>\n");
}

void section_sources(struct text *out, const struct timeline *timeline) {
    html(out, "<div class=\"scroll short\"><table class=\"pairs\">\n");
    for (int i = 0; i < timeline->analysis_count; i++) {
        add_row(out, timeline->analysis[i]);
    }
    for (int i = timeline->run_count - 1; i >= 0; i--) {
        add_row(out, timeline->run[i]);
    }
    html(out, "</table></div>\n");
    if (timeline->run_count > 0) {
        add_facts(out, timeline->run[timeline->run_count - 1]);
    }
}
