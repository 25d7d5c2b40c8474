// A capsule's size is its radius.
#pragma once

#include "harness/rays/scenes/rod.h"

// A third of the outline's patches at an end are on the seam. An exact layout has the rest at the
// pole.
INLINE void capsule_place(const struct shot *shot, const struct layout *layout,
                          struct patch *patch) {
    lanes r = lanes_abs(put_shape(shot, 6, draw_rod_size(shot, layout)));
    struct rod rod = put_rod(shot, layout, r, r);
    *patch = rod_side_patch(shot, layout, &rod);

    lane_mask is_on_seam =
        layout->at_edge | (layout->at_outline & (draw_choice(shot, CHOICE_CORNER) < 1.0 / 3));
    lanes rise = lanes_where(~is_on_seam,
                             lanes_select(layout->is_exact, lanes_of(1), draw(shot, DRAW_SPOT)));
    vec normal = vec_turn((struct turn){lanes_sqrt(1 - rise * rise), -rise}, rod.outward, rod.axis);
    struct patch ball = {
        .point = vec_step(rod.end, r, normal),
        .normal = normal,
        .tangent = draw_turned(shot, layout, rod.ring, vec_cross(normal, rod.ring)),
        .ring = rod.ring,
        .middle = rod.end,
        .along = rod.axis,
    };
    replace_patch(is_at_end(shot, layout), patch, ball);
}

static const struct scene capsule_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 1};
