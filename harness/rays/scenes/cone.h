// A cone's size is its radius where the ray is aimed. Its slope is from 1/4 to 1.
#pragma once

#include "harness/rays/scenes/revolution.h"

INLINE void cone_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    lanes slope =
        lanes_abs(put_shape(shot, 6, power_of_two(-2 * draw_form(shot, layout, DRAW_FORM_FIRST))));
    lanes nappe = lanes_times_sign(lanes_of(1), draw(shot, DRAW_SPOT) - 0.5);
    struct profile profile = {
        .radius = layout->size,
        .height = nappe * layout->size / slope,
        .radius_step = nappe * slope,
        .height_step = lanes_of(1),
    };
    struct revolution shape = put_revolution(shot, layout, layout->size);
    *patch = revolution_patch(shot, layout, shape, profile);
    patch->piercing =
        vec_step(shape.axis, -profile.radius_step, shape.outward); // the opposite side
}

static const struct scene cone_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 1};
