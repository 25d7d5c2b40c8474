#pragma once

#include "harness/rays/scene.h"

static struct severity_range far_range(enum precision precision, unsigned) {
    return (struct severity_range){4, precision_bits(precision) - 2};
}

static const struct family far_family = {
    .id = FAMILY_far,
    .name = "far",
    .summary = "from far away, aimed evenly out to 1.2 times the size",
    .severity = "distance/size",
    .is_core = true,
    .range = far_range,
};

INLINE void far_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
}

INLINE void far_aim(const struct shot *shot, const struct patch *patch) {
    aim_from(shot, patch, power_of_two(draw_severity(shot)));
}
