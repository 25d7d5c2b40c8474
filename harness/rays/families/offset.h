#pragma once

#include "harness/rays/families/typical.h"

static struct severity_range offset_range(enum precision precision, unsigned traits) {
    int bits = precision_bits(precision);
    // Multiplied out, the square of the offset must fit beside the square of the size.
    return (struct severity_range){2, (traits & TRAIT_EXPANDED) != 0 ? 0.5 * bits - 3 : bits - 4};
}

static const struct family offset_family = {
    .id = FAMILY_offset,
    .name = "offset",
    .summary = "a typical scene far from the world's origin",
    .severity = "offset/size",
    .moves = {"c", "p", "w", "q", "a", "b", "lo", "hi"},
    .range = offset_range,
};

INLINE void offset_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
    layout->centre = vec_scale(power_of_two(draw_severity(shot)), vec_unit(layout->centre));
}

INLINE void offset_aim(const struct shot *shot, const struct patch *patch) {
    aim_typically(shot, patch, draw_near_distance(shot));
}
