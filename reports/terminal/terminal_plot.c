#include "reports/terminal/terminal_plot.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

constexpr int MOST_ROWS = 8;
constexpr int WIDTH = 72;
constexpr int LABEL_WIDTH = 10;

// Row i takes the values up to origin * base^(i * pitch).
struct axis {
    int pitch, lowest, highest;
};

static bool is_drawn(double y) {
    return y > 0 && isfinite(y);
}

// With the limit as the origin, what lies above its line is exactly what exceeds it.
static double origin_of(const struct terminal_plot *plot) {
    return is_drawn(plot->limit) ? plot->limit : 1;
}

static int row_of(const struct terminal_plot *plot, int pitch, double y) {
    const double slack = 1e-9; // for the logarithms' rounding
    return (int)ceil((log2(y) - log2(origin_of(plot))) / log2(plot->base) / pitch - slack);
}

static struct axis fit_axis(const struct terminal_plot *plot) {
    double least = origin_of(plot);
    double most = least;
    for (int i = 0; i < plot->series_count * plot->step_count; i++) {
        double y = plot->series[i / plot->step_count].y[i % plot->step_count];
        least = is_drawn(y) ? fmin(least, y) : least;
        most = is_drawn(y) ? fmax(most, y) : most;
    }
    int pitch = 1;
    while (row_of(plot, pitch, most) - row_of(plot, pitch, least) >= MOST_ROWS) {
        pitch++;
    }
    return (struct axis){pitch, row_of(plot, pitch, least), row_of(plot, pitch, most)};
}

static void print_row(const struct terminal_plot *plot, int pitch, int row, int width) {
    bool is_limit = is_drawn(plot->limit) && row == 0;
    char blank = is_limit ? '-' : ' ';
    char line[WIDTH];
    memset(line, blank, sizeof line);
    int length = is_limit ? width : 0;
    for (int i = 0; i < plot->series_count * plot->step_count; i++) {
        const struct plot_series *series = &plot->series[i / plot->step_count];
        int step = i % plot->step_count;
        if (is_drawn(series->y[step]) && row_of(plot, pitch, series->y[step]) == row) {
            int x = step * width / plot->step_count;
            while (line[x] != blank && x + 1 < (step + 1) * width / plot->step_count) {
                x++;
            }
            line[x] = (char)(line[x] == blank || line[x] == series->mark ? series->mark : '*');
            length = x >= length ? x + 1 : length;
        }
    }
    double top = origin_of(plot) * pow(plot->base, row * pitch);
    printf("%*s |%.*s\n", LABEL_WIDTH, plot->name_of(top).text, length, line);
}

void terminal_plot_print(const struct terminal_plot *plot) {
    int width = plot->step_count < WIDTH ? WIDTH / plot->step_count * plot->step_count : WIDTH;
    struct axis axis = fit_axis(plot);
    for (int row = axis.highest; row >= axis.lowest; row--) {
        print_row(plot, axis.pitch, row, width);
    }
    printf("%*s  %s%*s\n", LABEL_WIDTH, "", plot->first_x, width - (int)strlen(plot->first_x),
           plot->last_x);
}
