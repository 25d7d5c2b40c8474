#pragma once

#include "harness/rays/scene.h"

static struct severity_range typical_range(enum precision, unsigned) {
    return (struct severity_range){1, 3};
}

static const struct family typical_family = {
    .id = FAMILY_typical,
    .name = "typical",
    .summary = "a well-scaled scene, for comparison",
    .severity = "distance/size",
    .is_core = true,
    .range = typical_range,
};

// One ray in six misses. For a plane, that takes turning it away.
INLINE void aim_typically(const struct shot *shot, const struct patch *patch, lanes distance) {
    aim_from(shot, patch,
             is_plane(shot) ? lanes_times_sign(distance, 5.0 / 6 - draw(shot, DRAW_AIM))
                            : distance);
}

INLINE void typical_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
}

INLINE void typical_aim(const struct shot *shot, const struct patch *patch) {
    aim_typically(shot, patch, power_of_two(draw_severity(shot)));
}
