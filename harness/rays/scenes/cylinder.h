// A cylinder's size is its radius.
#pragma once

#include "harness/rays/scenes/revolution.h"

INLINE void cylinder_place(const struct shot *shot, const struct layout *layout,
                           struct patch *patch) {
    lanes r = lanes_abs(put_shape(shot, 6, layout->size));
    struct profile profile = {
        .radius = r,
        .height = r * (3 * draw_place(shot, layout, DRAW_SPOT) - 1),
        .height_step = lanes_of(1),
    };
    *patch = revolution_patch(shot, layout, put_revolution(shot, layout, r), profile);
}

static const struct scene cylinder_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 1};
