// As a plane, whose p is the point of it nearest to the layout's centre.
#pragma once

#include "harness/rays/scenes/plane.h"

INLINE void plane_eq_place(const struct shot *shot, const struct layout *layout,
                           struct patch *patch) {
    vec centre = vec_scale(layout->size, layout->centre);
    vec n = put_axis(shot, layout, 0, layout->frame.x);
    lanes w = put_shape(shot, 3, -vec_dot(centre, n));
    *patch =
        flat_patch(shot, layout, vec_step(centre, -(vec_dot(centre, n) + w) / vec_dot(n, n), n), n);
}

static const struct scene plane_eq_scene = {
    .traits = TRAIT_PARALLEL,
};
