#pragma once

#include "harness/rays/families/typical.h"

static struct severity_range scaled_range(enum precision precision, unsigned) {
    // The scene's own numbers take up the last few binades.
    int most = format_of(precision)->max_exponent - 6;
    return (struct severity_range){-most, most};
}

static const struct family scaled_family = {
    .id = FAMILY_scaled,
    .name = "scaled",
    .summary = "a typical scene times 2^n, across the whole exponent range",
    .severity = "scale",
    .range = scaled_range,
};

INLINE void scaled_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
}

INLINE void scaled_aim(const struct shot *shot, const struct patch *patch) {
    aim_typically(shot, patch, draw_near_distance(shot));

    const struct generator *generator = shot->generator;
    lanes scale = power_of_two(lanes_nearest_integer(draw_severity(shot)));
    for (int column = 0; column < shape_case_columns(generator->shape); column++) {
        int power = shape_case_column(generator->shape, column)->length_power;
        if (power != 0 && !column_is_bound(column)) {
            lanes x = lanes_load(cell(shot, column));
            lanes_store(cell(shot, column),
                        lanes_round(generator->precision, power > 0 ? x * scale : x / scale));
        }
    }
}
