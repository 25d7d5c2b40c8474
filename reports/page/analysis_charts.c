#include "reports/page/analysis_charts.h"

#include "reports/base/fail.h"
#include "reports/page/chart.h"

#include <stdlib.h>

constexpr int MAX_TERMS = 4;

// The sum of some columns, over another if `per` names one.
struct measure {
    const char *term[MAX_TERMS];
    const char *per;
};

// A chart for each shape, precision and family, with a line for each kernel.
static const struct plot {
    const char *file, *x;
    struct axis axis[2]; // an x with no label is the analysis's severity
    struct measure y, floor;
    const char *x_from; // if a row covers a range, its other end; the point goes in the middle
    const char *unless_empty; // a row in which this is empty and y is zero measured nothing
    const char *split;        // a column whose values each get a chart
    bool is_scatter;
} plots[] = {
    {"sweep.csv", "severity_hi", .axis = {{}, {.kind = AXIS_SHARE, .label = "failures"}},
     .y = {{"false_hit", "false_miss", "wrong_root", "non_finite"}, "rays"},
     .floor = {{"floor_flips"}, "floor_rays"}, .x_from = "severity_lo", .unless_empty = "p50_ulp"},
    {"sweep.csv", "severity_hi", .axis = {{}, {.label = "99th percentile, ulps"}},
     .y = {.term = {"p99_ulp"}}, .floor = {.term = {"floor_p99_ulp"}}, .x_from = "severity_lo"},
    {"bounce.csv", "epsilon",
     .axis = {{.label = "epsilon"}, {.kind = AXIS_SHARE, .label = "self-hits"}},
     .y = {{"self_hits"}, "rays"}, .split = "method"},
    {"bounce.csv", "epsilon",
     .axis = {{.label = "epsilon"}, {.kind = AXIS_SHARE, .label = "real hits lost"}},
     .y = {{"lost_hits"}, "real_hits"}, .split = "method"},
    {"bench.csv", "ns_batch",
     .axis = {{.label = "ns a ray, in batches"}, {.kind = AXIS_SHARE, .label = "failures"}},
     .y = {.term = {"failure_rate"}}, .is_scatter = true},
    {"bench.csv", "ns_batch",
     .axis = {{.label = "ns a ray, in batches"}, {.label = "99th percentile, ulps"}},
     .y = {.term = {"p99_ulp"}}, .is_scatter = true},
};

static const char *text_in(const struct sheet_row *row, const char *column) {
    return column != nullptr ? sheet_text(row, sheet_need_column(row->sheet, column)) : "";
}

static double number_in(const struct sheet_row *row, const char *column) {
    return keyed_table_number(row, sheet_need_column(row->sheet, column));
}

static double measure_in(const struct sheet_row *row, struct measure measure) {
    double sum = 0;
    for (int i = 0; i < MAX_TERMS && measure.term[i] != nullptr; i++) {
        sum += number_in(row, measure.term[i]);
    }
    return measure.per != nullptr ? sum / number_in(row, measure.per) : sum;
}

// What is gathered for one plot. Its strings are those of `words`.
struct gathering {
    const struct plot *plot;
    const char *severity;
    struct facts *words;
    struct name_list *lines, titles;
    struct chart *chart; // for each title
    bool has_measure;
};

// A copy that outlives the row.
static const char *kept(struct facts *words, const char *word) {
    if (facts_get(words, word) == nullptr) {
        facts_set(words, word, "%s", word);
    }
    return facts_get(words, word);
}

static struct chart *chart_for(struct gathering *gathering, const struct sheet_row *row) {
    const struct plot *plot = gathering->plot;
    char *title = string_format("%s %s %s %s%s%s", text_in(row, "shape"), text_in(row, "precision"),
                                text_in(row, "family"), text_in(row, plot->split),
                                plot->split != nullptr ? ": " : "",
                                plot->split != nullptr ? plot->axis[1].label : "");
    int count = gathering->titles.count;
    int place = name_list_place(&gathering->titles, kept(gathering->words, title));
    free(title);
    if (place == count) {
        gathering->chart = reallocate(gathering->chart, (size_t)count + 1, sizeof(struct chart));
        gathering->chart[place] = (struct chart){.title = gathering->titles.name[place],
                                                 .axis = {plot->axis[0], plot->axis[1]},
                                                 .lines = gathering->lines,
                                                 .is_scatter = plot->is_scatter};
        if (plot->axis[0].label == nullptr) {
            gathering->chart[place].axis[0].label = gathering->severity;
        }
    }
    return &gathering->chart[place];
}

// The floor is repeated for each kernel, and drawn as the first has it.
static void add_row(struct gathering *gathering, const struct sheet_row *row) {
    const struct plot *plot = gathering->plot;
    struct chart *chart = chart_for(gathering, row);
    const char *kernel = kept(gathering->words, text_in(row, "kernel"));
    double x = number_in(row, plot->x);
    x = plot->x_from != nullptr ? sqrt(x) * sqrt(number_in(row, plot->x_from)) : x;
    double y = measure_in(row, plot->y);
    bool is_untested =
        y == 0 && plot->unless_empty != nullptr && isnan(number_in(row, plot->unless_empty));
    gathering->has_measure |= !is_untested && !isnan(y);
    chart_add(chart, kernel, x, is_untested ? (double)NAN : y);
    if (plot->floor.term[0] != nullptr && name_list_place(chart->lines, kernel) == 0) {
        chart_add(chart, "(input floor)", x,
                  is_untested ? (double)NAN : measure_in(row, plot->floor));
    }
}

static void add_plot(struct text *charts, struct gathering gathering, const char *path) {
    struct sheet *sheet = sheet_open(path, &keyed_table);
    for (const struct sheet_row *row; (row = sheet_next_row(sheet)) != nullptr;) {
        if (number_in(row, gathering.plot->x) != 0) { // such as a bounce with no epsilon at all
            add_row(&gathering, row);
        }
    }
    sheet_close(sheet);
    for (int i = 0; i < gathering.titles.count; i++) {
        char *if_empty = string_format("%s: %s.", gathering.plot->axis[1].label,
                                       gathering.has_measure ? "none" : "nothing to measure");
        chart_write(charts, &gathering.chart[i], if_empty);
        free(if_empty);
    }
    free(gathering.titles.name);
    free(gathering.chart);
}

void analysis_charts_add(struct text *out, const char *path, const char *file,
                         const char *severity) {
    struct facts words = {};
    struct name_list lines = {};
    struct text charts = {};
    for (int i = 0; i < COUNT_OF(plots); i++) {
        if (strcmp(plots[i].file, file) == 0) {
            add_plot(&charts,
                     (struct gathering){
                         .plot = &plots[i], .severity = severity, .words = &words, .lines = &lines},
                     path);
        }
    }
    if (lines.count > 0) {
        charts_write(out, &charts, &lines);
    }
    facts_free(&words);
}
