// Line charts as inline SVG. The style sheet gives them their colours.
#pragma once

#include "reports/page/timeline.h"

// Log and share axes are logarithmic, with a place for zero at the low end if a point needs it.
enum axis_kind { AXIS_LOG, AXIS_SHARE, AXIS_RUNS };

struct axis {
    enum axis_kind kind;
    const char *label;
    const struct stored *const *run; // what the values of AXIS_RUNS stand for
};

// Set all but the points.
struct chart {
    const char *title;
    struct axis axis[2];     // x and y
    struct name_list *lines; // shared by the charts under one legend; a line's place is its colour
    bool is_scatter;
    struct text points;
};

// A line's points go from left to right, and may be mixed with other lines'. A NaN leaves a gap.
void chart_add(struct chart *chart, const char *line, double x, double y);

// Empties the chart. One with nothing above zero says `if_empty`.
void chart_write(struct text *out, struct chart *chart, const char *if_empty);

// Charts side by side, under a legend. It empties both.
void charts_write(struct text *out, struct text *charts, struct name_list *lines);
