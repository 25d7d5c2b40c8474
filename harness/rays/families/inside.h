#pragma once

#include "harness/rays/scene.h"

static struct severity_range inside_range(enum precision precision, unsigned) {
    return (struct severity_range){0, precision_bits(precision)};
}

static const struct family inside_family = {
    .id = FAMILY_inside,
    .name = "inside",
    .summary = "origins from the middle to the last bit under the surface",
    .severity = "size/depth",
    .is_core = true,
    .range = inside_range,
};

INLINE void inside_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
}

INLINE void inside_aim(const struct shot *shot, const struct patch *patch) {
    vec inward = vec_sub(patch->middle, patch->point);
    // Deep enough that rounding cannot bring the origin out.
    lanes least_depth = rounding_reach(shot, patch) / -vec_dot(inward, patch->normal);
    lanes depth = lanes_max(power_of_two(-draw_severity(shot)), least_depth);
    put_origin_near_surface(shot, patch, vec_scale(depth, inward));
    put_direction(shot, draw_heading(shot));
}
