// A sphere's size is its radius.
#pragma once

#include "harness/rays/scene.h"

INLINE void sphere_place(const struct shot *shot, const struct layout *layout,
                         struct patch *patch) {
    lanes r = lanes_abs(put_shape(shot, 3, layout->size));
    vec c = put_shape_vector(shot, 0, vec_scale(r, layout->centre));
    *patch = (struct patch){
        .point = vec_step(c, r, layout->frame.x),
        .normal = layout->frame.x,
        .tangent = layout->frame.y,
        .ring = layout->frame.y,
        .middle = c,
        .along = layout->frame.z,
        .centre = c,
        .size = r,
    };
}

static const struct scene sphere_scene = {.collapse_first = 3, .collapse_count = 1};
