// Puts the sections together.
#include "reports/base/fail.h"
#include "reports/page/markup.h"
#include "reports/page/report.h"
#include "reports/page/sections.h"

// ccache misses changes to embedded files, unless a source mentions __TIME__ as this one does.
static const unsigned char style[] = {
#embed "page.css"
};
static const unsigned char script[] = {
#embed "page.js"
};

static const struct section {
    const char *id, *title, *caption;
    int least_runs, least_analyses;
    void (*add_whole)(struct text *out, const struct timeline *timeline);
    scene_section *add_scene;
} sections[] = {
    {"verdict", "Verdict", "", .least_runs = 1, .add_whole = section_verdict},
    {"overview", "Overview",
     "The share of rays on which a kernel fails: a false hit, false miss, wrong root or non-finite "
     "hit. Below it, the error in ulps that 99% of its true hits stay within; 0.5 is correctly "
     "rounded. Point at a cell for its counts.",
     .least_runs = 1, .add_scene = section_overview},
    {"errors", "Errors",
     "Histograms of the true hits' errors, each bin at its upper edge. Errors so large that no "
     "digit "
     "is right share the last bin. Lines often coincide: choose kernels in the legend to see them "
     "alone.",
     .least_runs = 1, .add_scene = section_errors},
    {"silhouette", "Silhouette",
     "How often a kernel disagrees with the truth on hit or miss, against how far the ray is from "
     "the silhouette, on either side. The further right a line reaches, the wider the damage.",
     .least_runs = 1, .add_scene = section_silhouette},
    {"worst", "Worst cases",
     "The worst ray of each outcome, by its error or its margin. Click a command to select it. "
     "worst.csv has more.",
     .least_runs = 1, .add_scene = section_worst},
    {"analyses", "Analyses", "", .least_analyses = 1, .add_whole = section_analyses},
    {"trends", "Trends",
     "The share of rays on which each kernel fails, run by run. In a long history a point pools "
     "the runs since the point before, but the latest run has its own.",
     .least_runs = 2, .add_scene = section_trends},
    {"reproduce", "Reproduce", "The folders behind this page, latest first.",
     .add_whole = section_sources},
};

static bool is_shown(const struct section *section, const struct timeline *timeline) {
    return timeline->run_count >= section->least_runs &&
           timeline->analysis_count >= section->least_analyses;
}

static void add_scene_name(struct text *out, struct span scene) {
    html(out, "%s %s", run_row_key(scene.track->row, KEY_SHAPE),
         run_row_key(scene.track->row, KEY_PRECISION));
}

static void add_navigation(struct text *out, const struct timeline *timeline) {
    html(out, "<nav><select id=\"scene\" aria-label=\"Shape and precision\" hidden>");
    for (struct span scene = {}; span_next(timeline_tracks(timeline), KEY_PRECISION, &scene);) {
        html(out, "<option>");
        add_scene_name(out, scene);
        html(out, "</option>");
    }
    html(out, "<option>all shapes</option></select>");
    for (int i = 0; i < COUNT_OF(sections); i++) {
        if (is_shown(&sections[i], timeline)) {
            html(out, "<a href=\"#%s\">%s</a>", sections[i].id, sections[i].title);
        }
    }
    html(out, "</nav>\n");
}

static void add_scenes(struct text *out, const struct timeline *timeline,
                       scene_section *add_scene) {
    for (struct span scene = {}; span_next(timeline_tracks(timeline), KEY_PRECISION, &scene);) {
        html(out, "<div class=\"scene\"><h3>");
        add_scene_name(out, scene);
        html(out, "</h3>\n");
        add_scene(out, timeline, scene);
        html(out, "</div>\n");
    }
}

static void add_section(struct text *out, const struct timeline *timeline,
                        const struct section *section) {
    html(out, "<section id=\"%s\"><h2>%s</h2><p class=\"quiet\">%s</p>\n", section->id,
         section->title, section->caption);
    if (section->add_scene != nullptr) {
        add_scenes(out, timeline, section->add_scene);
    } else {
        section->add_whole(out, timeline);
    }
    html(out, "</section>\n");
}

void report_add_page(struct text *out, const struct timeline *timeline) {
    const char *name = stored_name(timeline->run_count > 0 ? timeline->run[timeline->run_count - 1]
                                                           : timeline->analysis[0]);
    html(out,
         PAGE_OPENING "\n<head><meta charset=\"utf-8\">"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
                      "<link rel=\"icon\" href=\"data:,\"><title>rayulp: %s</title>\n<style>\n",
         name);
    text_add_bytes(out, (const char *)style, sizeof style);
    html(out, "</style></head>\n<body><h1>rayulp <span>");
    if (timeline->night != nullptr && stored_fact(timeline->night, "baseline")[0] != '\0') {
        html(out, "%s → ", stored_fact(timeline->night, "baseline"));
    } else if (timeline->night == nullptr && timeline->run_count > 1) {
        html(out, "%s → ", stored_name(timeline->run[timeline->run_count - 2]));
    }
    html(out, "%s</span></h1>\n", name);
    add_navigation(out, timeline);
    for (int i = 0; i < COUNT_OF(sections); i++) {
        if (is_shown(&sections[i], timeline)) {
            add_section(out, timeline, &sections[i]);
        }
    }
    html(out, "<script>\n");
    text_add_bytes(out, (const char *)script, sizeof script);
    html(out, "</script></body></html>\n");
}
