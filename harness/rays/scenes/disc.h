// A disc's size is its radius.
#pragma once

#include "harness/rays/scenes/outline.h"

INLINE void disc_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    lanes r = lanes_abs(put_shape(shot, 6, layout->size));
    vec c = put_shape_vector(shot, 0, vec_scale(r, layout->centre));
    vec normal = vec_unit(put_axis(shot, layout, 3, layout->frame.x));
    vec first = vec_unit_across(layout->frame.y, normal);
    vec outward =
        vec_turn(turn_of(draw_place(shot, layout, DRAW_AROUND)), first, vec_cross(normal, first));
    *patch = (struct patch){
        .point = vec_step(c, r, outward),
        .tangent = draw_flat_rim_tangent(shot, layout),
        .middle = c,
        .along = vec_cross(normal, outward),
        .centre = c,
        .size = r,
    };
    if (any_lane(~layout->at_outline)) {
        vec point = vec_step(c, r * draw_radial_place(shot, layout), outward);
        replace_patch(~layout->at_outline, patch,
                      flat_face_patch(shot, layout, point, normal, c, r));
    }
}

static const struct scene disc_scene = {
    .traits = TRAIT_PARALLEL, .collapse_first = 6, .collapse_count = 1};
