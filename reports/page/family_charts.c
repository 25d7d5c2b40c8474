// The sections that have a chart for each family, with the kernels overlaid.
#include "reports/check/chance.h"
#include "reports/page/chart.h"
#include "reports/page/markup.h"
#include "reports/page/sections.h"

// Points are pooled up to so many rays, and down to so many a line, or noise would hide the lines.
constexpr int LEAST_RAYS_A_POINT = 50;
constexpr int MOST_TREND_POINTS = 53;

typedef void plotter(struct chart *chart, const struct timeline *timeline,
                     const struct track *track);

static void add_charts(struct text *out, const struct timeline *timeline, struct span scene,
                       struct chart chart, plotter *plot, const char *if_empty) {
    struct name_list kernels = span_names(scene, KEY_KERNEL);
    struct text charts = {};
    chart.lines = &kernels;
    for (struct span family = {}; span_next(scene, KEY_FAMILY, &family);) {
        chart.title = family.track->row.group->family;
        for (int i = 0; i < family.count; i++) {
            plot(&chart, timeline, &family.track[i]);
        }
        chart_write(&charts, &chart, if_empty);
    }
    charts_write(out, &charts, &kernels);
}

// Past 2^p ulp no digit is right, and the tail may go on for a thousand bins.
static void plot_errors(struct chart *chart, const struct timeline *, const struct track *track) {
    const struct kernel_results *kernel = track->row.kernel;
    int last = ulp_bin(ldexp(2, precision_bits(track->row.group->precision)));
    uint64_t left = kernel->outcome[OUTCOME_TRUE_HIT];
    for (int bin = 0; left > 0; bin++) {
        uint64_t count = bin < last ? kernel->ulp_count[bin] : left;
        double share = (double)count / (double)kernel->outcome[OUTCOME_TRUE_HIT];
        chart_add(chart, kernel->name, ulp_bin_edges(bin).hi, count > 0 ? share : (double)NAN);
        left -= count;
    }
}

void section_errors(struct text *out, const struct timeline *timeline, struct span scene) {
    struct chart chart = {
        .axis = {{.label = "error in ulps"}, {.kind = AXIS_SHARE, .label = "share of true hits"}}};
    add_charts(out, timeline, scene, chart, plot_errors, "No kernel has a true hit.");
}

// The bands so many steps from zero, on both sides.
static struct rate wrong_at(struct run_row row, int step) {
    struct rate wrong = {};
    for (int band = ZERO_BAND - step; band <= ZERO_BAND + step; band += step > 0 ? 2 * step : 1) {
        wrong.count += (double)(row.kernel->false_hits[band] + row.kernel->false_misses[band]);
        wrong.of += (double)row.group->band_rays[band];
    }
    return wrong;
}

// The line has a gap wherever there are no rays, and after the zero band.
static void plot_silhouette(struct chart *chart, const struct timeline *,
                            const struct track *track) {
    struct rate pool = {};
    for (int step = 0; step <= BANDS_PER_SIDE; step++) {
        struct rate wrong = wrong_at(track->row, step);
        pool = (struct rate){pool.count + wrong.count, pool.of + wrong.of};
        bool ends_stretch =
            step == 0 || step == BANDS_PER_SIDE || wrong_at(track->row, step + 1).of == 0;
        if (wrong.of > 0 && (pool.of >= LEAST_RAYS_A_POINT || ends_stretch)) {
            chart_add(chart, track->row.kernel->name, margin_band_edges(ZERO_BAND + step).hi,
                      pool.count / pool.of);
            pool = (struct rate){};
            if (ends_stretch) {
                chart_add(chart, track->row.kernel->name, (double)NAN, (double)NAN);
            }
        }
    }
}

void section_silhouette(struct text *out, const struct timeline *timeline, struct span scene) {
    struct chart chart = {
        .axis = {{.label = "|margin|"}, {.kind = AXIS_SHARE, .label = "false hits and misses"}}};
    add_charts(out, timeline, scene, chart, plot_silhouette, "No false hits or misses to show.");
}

// The first and the latest run always have points of their own.
static void plot_trend(struct chart *chart, const struct timeline *timeline,
                       const struct track *track) {
    int last = timeline->run_count - 1;
    int pooled = 1 + last / MOST_TREND_POINTS;
    struct rate failed = {};
    double p99 = (double)NAN;
    for (int run = 0; run <= last; run++) {
        if (track->by_run[run] != nullptr) {
            failed.count += track->by_run[run]->figure[FIGURE_FAILURES];
            failed.of += track->by_run[run]->figure[FIGURE_RAYS];
            p99 = fmax(p99, track->by_run[run]->figure[FIGURE_P99]);
        }
        if (failed.of > 0 && (run % pooled == 0 || run >= last - 1)) {
            chart_add(chart, track->row.kernel->name, run,
                      chart->axis[1].kind == AXIS_SHARE ? failed.count / failed.of : p99);
            failed = (struct rate){};
            p99 = (double)NAN;
        }
    }
}

void section_trends(struct text *out, const struct timeline *timeline, struct span scene) {
    struct chart chart = {
        .axis = {{AXIS_RUNS, "run", timeline->run}, {.kind = AXIS_SHARE, .label = "failures"}}};
    add_charts(out, timeline, scene, chart, plot_trend, "No kernel ever failed.");
    chart.axis[1] = (struct axis){.label = "99th percentile, ulps"};
    html(out, "<details><summary>The error of the true hits</summary>");
    add_charts(out, timeline, scene, chart, plot_trend, "No kernel has a true hit.");
    html(out, "</details>\n");
}
