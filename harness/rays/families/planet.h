#pragma once

#include "harness/rays/scene.h"

static struct severity_range planet_range(enum precision precision, unsigned) {
    return (struct severity_range){4, precision_bits(precision) - 2};
}

static const struct family planet_family = {
    .id = FAMILY_planet,
    .name = "planet",
    .summary = "a huge shape seen from just above its surface",
    .severity = "size/altitude",
    .range = planet_range,
};

INLINE void planet_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
    layout->size *= power_of_two(draw_severity(shot));
    layout->centre = is_plane(shot) ? layout->centre : (vec){.x = {}};
}

INLINE void planet_aim(const struct shot *shot, const struct patch *patch) {
    // High enough that rounding cannot bury the origin.
    lanes altitude =
        lanes_max(patch->size / power_of_two(draw_severity(shot)), rounding_reach(shot, patch));
    put_origin_near_surface(shot, patch, vec_scale(altitude, patch->normal));
    put_direction(shot, draw_heading(shot));
}
