#include "reports/page/scale.h"

#include <stdio.h>

constexpr int MOST_STEPS = 5;
constexpr int RUN_NAME_BYTES = 16;

static const double zero_room = 0.1; // of the axis

void scale_include(struct scale *scale, double value) {
    bool is_log = scale->axis.kind != AXIS_RUNS;
    scale->has_zero |= is_log && value <= 0;
    double at = is_log ? log10(value) : value;
    if (isfinite(at)) {
        scale->lo = scale->has_values ? fmin(scale->lo, floor(at)) : floor(at);
        scale->hi = scale->has_values ? fmax(scale->hi, ceil(at)) : ceil(at);
        scale->has_values = true;
    }
}

static double length_of(const struct scale *scale) {
    return fmax(scale->hi - scale->lo, 1);
}

static int place_share(const struct scale *scale, double share) {
    return (int)lround(scale->start + share * (scale->end - scale->start));
}

// `at` is in the units of lo and hi.
static int place_at(const struct scale *scale, double at) {
    double share = fmin(1 - (scale->hi - at) / length_of(scale), 1);
    return place_share(scale, scale->has_zero ? zero_room + (1 - zero_room) * share : share);
}

int scale_place(const struct scale *scale, double value) {
    if (scale->axis.kind == AXIS_RUNS) {
        return place_at(scale, value);
    }
    return value > 0 ? place_at(scale, log10(value)) : place_share(scale, 0);
}

static struct number_text decade_label(const struct scale *scale, int decade) {
    bool is_percent = scale->axis.kind == AXIS_SHARE;
    struct number_text label;
    const char *unit = is_percent ? "%" : "";
    decade += is_percent ? 2 : 0;
    if (decade >= (is_percent ? -3 : -2) && decade <= 3) {
        snprintf(label.text, sizeof label.text, "%g%s", pow(10, decade), unit);
    } else {
        snprintf(label.text, sizeof label.text, "1e%d%s", decade, unit);
    }
    return label;
}

// The end of a long name is what tells runs apart.
static struct tick run_tick(const struct scale *scale, int run) {
    const char *name = stored_name(scale->axis.run[run]);
    const char *end = name + (strlen(name) > RUN_NAME_BYTES ? strlen(name) - RUN_NAME_BYTES : 0);
    while ((*end & 0xc0) == 0x80) { // the middle of a character
        end++;
    }
    struct tick tick = {.place = place_at(scale, run)};
    snprintf(tick.label.text, sizeof tick.label.text, "%s%.*s", end > name ? "…" : "",
             RUN_NAME_BYTES, end);
    return tick;
}

int scale_ticks(const struct scale *scale, struct tick ticks[MAX_TICKS]) {
    int count = 0;
    int hi = (int)scale->hi;
    if (scale->axis.kind == AXIS_RUNS) {
        int lo = (int)scale->lo;
        for (int i = 0, steps = hi - lo < 2 ? hi - lo : 2; i <= steps; i++) {
            ticks[count++] = run_tick(scale, hi - (i > 0 ? (hi - lo) * i / steps : 0));
        }
        return count;
    }
    if (scale->has_zero) {
        ticks[count++] = (struct tick){place_share(scale, 0), {"0"}};
    }
    int length = (int)length_of(scale);
    int step = (length + MOST_STEPS - 1) / MOST_STEPS;
    for (int decade = hi - length; decade <= hi && scale->has_values; decade++) {
        if (decade % step == 0) {
            ticks[count++] = (struct tick){place_at(scale, decade), decade_label(scale, decade)};
        }
    }
    return count;
}
