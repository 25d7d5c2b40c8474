#pragma once

#include "harness/rays/scene.h"

static struct severity_range sliver_range(enum precision precision, unsigned) {
    return (struct severity_range){1, precision_bits(precision) - 4};
}

static const struct family sliver_family = {
    .id = FAMILY_sliver,
    .name = "sliver",
    .summary = "long thin triangles, both needles and flat ones, seen from any side",
    .severity = "aspect ratio",
    .needs = TRAIT_TRIANGULAR,
    .moves = {"a", "b", "c"},
    .range = sliver_range,
};

INLINE void sliver_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
    layout->is_sliver = true;
    layout->squash = draw_severity(shot);
}

INLINE void sliver_aim(const struct shot *shot, const struct patch *patch) {
    aim_from(shot, patch, draw_near_distance(shot));
}
