// Places values along one axis of a chart, and chooses its ticks.
#pragma once

#include "reports/base/number.h"
#include "reports/page/chart.h"

constexpr int MAX_TICKS = 8;

struct scale {
    struct axis axis;
    double start, end; // in the picture
    double lo, hi;     // in decades, or in runs
    bool has_values, has_zero;
};

struct tick {
    int place;
    struct number_text label;
};

// Call for every value before placing any.
void scale_include(struct scale *scale, double value);

int scale_place(const struct scale *scale, double value);

// Returns how many.
int scale_ticks(const struct scale *scale, struct tick ticks[MAX_TICKS]);
