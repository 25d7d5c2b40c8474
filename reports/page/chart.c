#include "reports/page/chart.h"

#include "reports/base/fail.h"
#include "reports/page/markup.h"
#include "reports/page/scale.h"

#include <stdlib.h>

enum { X, Y };

// The picture's size, and the edges of the plot in it. It is drawn large so that whole numbers do.
constexpr int WIDTH = 720;
constexpr int HEIGHT = 450;
constexpr int LEFT = 124;
constexpr int RIGHT = 690;
constexpr int TOP = 16;
constexpr int BOTTOM = 366;

// As in page.css.
constexpr int COLOURS = 7;
constexpr int DASHES = 3;

struct point {
    int line;
    double at[2];
};

void chart_add(struct chart *chart, const char *line, double x, double y) {
    struct point point = {name_list_place(chart->lines, line), {x, y}};
    text_add_bytes(&chart->points, (const char *)&point, sizeof point);
}

static bool is_gap(const struct point *point) {
    return isnan(point->at[X]) || isnan(point->at[Y]);
}

static void add_axes(struct text *out, const struct scale scale[2]) {
    struct tick tick[MAX_TICKS];
    for (int i = 0, count = scale_ticks(&scale[X], tick); i < count; i++) {
        bool overhangs = scale[X].axis.kind == AXIS_RUNS && tick[i].place == RIGHT;
        html(out, "<path class=\"grid\" d=\"M%d %dV%d\"/><text x=\"%d\" y=\"%d\"", tick[i].place,
             TOP, BOTTOM, overhangs ? WIDTH : tick[i].place, BOTTOM + 32);
        text_add(out, overhangs ? " class=\"end\"" : "");
        html(out, ">%s</text>", tick[i].label.text);
    }
    for (int i = 0, count = scale_ticks(&scale[Y], tick); i < count; i++) {
        html(
            out,
            "<path class=\"grid\" d=\"M%d %dH%d\"/><text class=\"end\" x=\"%d\" y=\"%d\">%s</text>",
            LEFT, tick[i].place, RIGHT, LEFT - 12, tick[i].place + 7, tick[i].label.text);
    }
    html(out, "<text x=\"%d\" y=\"%d\">%s</text>", (LEFT + RIGHT) / 2, HEIGHT - 14,
         scale[X].axis.label);
    html(out, "<text transform=\"rotate(-90)\" x=\"%d\" y=\"20\">%s</text>", -(TOP + BOTTOM) / 2,
         scale[Y].axis.label);
}

// Draws one line. A level stretch becomes one step, and a point without neighbours a dot.
struct pen {
    struct text strokes, dots;
    int x, y, drawn_x;
    int points; // since the last gap
};

static void pen_catch_up(struct pen *pen) {
    if (pen->drawn_x != pen->x) {
        html(&pen->strokes, " %d 0", pen->x - pen->drawn_x);
        pen->drawn_x = pen->x;
    }
}

static void pen_lift(struct pen *pen) {
    pen_catch_up(pen);
    if (pen->points == 1) {
        html(&pen->dots, "M%d %dh0", pen->x, pen->y);
    }
    pen->points = 0;
}

static void pen_move(struct pen *pen, int x, int y) {
    if (pen->points == 1) {
        html(&pen->strokes, "M%d %dl0 0", pen->x, pen->y);
    }
    if (pen->points > 0 && y != pen->y) {
        pen_catch_up(pen);
        html(&pen->strokes, " %d %d", x - pen->x, y - pen->y);
    }
    pen->drawn_x = pen->points == 0 || y != pen->y ? x : pen->drawn_x;
    pen->x = x;
    pen->y = y;
    pen->points++;
}

static void open_line(struct text *out, const char *element, int line) {
    html(out, "<%s class=\"line c%d d%d\" data-line=\"%d\">", element, line % COLOURS,
         line / COLOURS % DASHES, line);
}

static void add_line(struct text *out, struct pen *pen, const struct chart *chart, int line) {
    pen_lift(pen);
    if (pen->strokes.length + pen->dots.length > 0) {
        open_line(out, "g", line);
        html(out, "<title>%s</title><path d=\"%s\"/><path class=\"dots\" d=\"%s\"/></g>",
             chart->lines->name[line], text_string(&pen->strokes), text_string(&pen->dots));
    }
    text_free(&pen->strokes);
    text_free(&pen->dots);
}

static void add_lines(struct text *out, const struct chart *chart, const struct point *point,
                      size_t count, const struct scale scale[2]) {
    struct pen *pens = allocate((size_t)chart->lines->count, sizeof *pens);
    for (; count > 0; count--, point++) {
        if (is_gap(point) || chart->is_scatter) {
            pen_lift(&pens[point->line]);
        }
        if (!is_gap(point)) {
            pen_move(&pens[point->line], scale_place(&scale[X], point->at[X]),
                     scale_place(&scale[Y], point->at[Y]));
        }
    }
    for (int line = 0; line < chart->lines->count; line++) {
        add_line(out, &pens[line], chart, line);
    }
    free(pens);
}

void chart_write(struct text *out, struct chart *chart, const char *if_empty) {
    const struct point *point = (const void *)chart->points.bytes;
    size_t count = chart->points.length / sizeof *point;
    struct scale scale[2] = {{.axis = chart->axis[X], .start = LEFT, .end = RIGHT},
                             {.axis = chart->axis[Y], .start = BOTTOM, .end = TOP}};
    for (size_t i = 0; i < count; i++) {
        if (!is_gap(&point[i])) {
            scale_include(&scale[X], point[i].at[X]);
            scale_include(&scale[Y], point[i].at[Y]);
        }
    }
    html(out, "<figure><figcaption>%s</figcaption>", chart->title);
    if (!scale[Y].has_values) {
        html(out, "<p class=\"quiet\">%s</p>", if_empty);
    } else {
        html(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s: %s against %s\">",
             WIDTH, HEIGHT, chart->title, chart->axis[Y].label, chart->axis[X].label);
        add_axes(out, scale);
        add_lines(out, chart, point, count, scale);
        html(out, "</svg>");
    }
    html(out, "</figure>\n");
    text_free(&chart->points);
}

void charts_write(struct text *out, struct text *charts, struct name_list *lines) {
    html(out, "<div class=\"charts\"><div class=\"legend\">");
    for (int line = 0; line < lines->count; line++) {
        open_line(out, "button", line);
        html(out,
             "<svg viewBox=\"0 0 52 12\"><path d=\"M2 6H50\"/>"
             "<path class=\"dots\" d=\"M26 6h0\"/></svg>%s</button>",
             lines->name[line]);
    }
    html(out, "</div><div class=\"tiles\">\n");
    text_add(out, text_string(charts));
    html(out, "</div></div>\n");
    text_free(charts);
    free(lines->name);
    *lines = (struct name_list){};
}
