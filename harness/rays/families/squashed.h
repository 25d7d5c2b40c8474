#pragma once

#include "harness/rays/scene.h"

static struct severity_range squashed_range(enum precision precision, unsigned) {
    return (struct severity_range){1, precision_bits(precision) - 4};
}

static const struct family squashed_family = {
    .id = FAMILY_squashed,
    .name = "squashed",
    .summary = "ellipsoids with extreme axis ratios, turned at random",
    .severity = "axis ratio",
    .needs = TRAIT_SQUASHABLE,
    .moves = {"m"},
    .range = squashed_range,
};

INLINE void squashed_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
    layout->squash = draw_severity(shot);
}

// Seen from any side: along a tangent, a thin ellipsoid would be seen edge on only.
INLINE void squashed_aim(const struct shot *shot, const struct patch *patch) {
    lanes distance = power_of_two(1 + 2 * draw(shot, DRAW_FORM_SECOND));
    put_ray_through(shot, draw_target(shot, patch), draw_heading(shot), distance * patch->size);
}
