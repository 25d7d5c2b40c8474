// A paraboloid's size is its width. Rays are aimed where its radius is from 1/2 to 3/2 of that.
#pragma once

#include "harness/rays/scenes/revolution.h"

INLINE void paraboloid_place(const struct shot *shot, const struct layout *layout,
                             struct patch *patch) {
    lanes width = put_shape(shot, 6, layout->size);
    struct revolution shape = put_revolution(shot, layout, lanes_abs(width));
    lanes radius = shape.size * (0.5 + draw_place(shot, layout, DRAW_SPOT));
    lanes half_rise = radius / width * shape.u_length;
    struct profile profile = {
        .radius = radius,
        .height = radius * half_rise,
        .radius_step = 0.5 / half_rise,
        .height_step = lanes_of(1),
    };
    *patch = revolution_patch(shot, layout, shape, profile);
    patch->along = patch->piercing = shape.axis;
}

static const struct scene paraboloid_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 1};
