// A plane's size is that of the region around p at which rays are aimed.
#pragma once

#include "harness/rays/scene.h"

// The patch within 1.2 sizes of a point on the plane.
INLINE struct patch flat_patch(const struct shot *shot, const struct layout *layout, vec p, vec n) {
    vec normal = vec_unit(n);
    vec tangent = vec_unit_across(layout->frame.y, normal);
    vec along = vec_cross(normal, tangent);
    vec outward = vec_turn(turn_of(draw_place(shot, layout, DRAW_AROUND)), tangent, along);
    lanes reach =
        lanes_select(layout->is_exact, layout->size, 1.2 * draw(shot, DRAW_SPOT) * layout->size);
    vec point = vec_step(p, reach, outward);
    return (struct patch){
        .point = point,
        .normal = normal,
        .tangent = tangent,
        .ring = tangent,
        .middle = vec_step(point, -layout->size, normal),
        .along = along,
        .centre = p,
        .size = layout->size,
    };
}

INLINE void plane_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    vec p = put_shape_vector(shot, 0, vec_scale(layout->size, layout->centre));
    *patch = flat_patch(shot, layout, p, put_axis(shot, layout, 3, layout->frame.x));
}

static const struct scene plane_scene = {
    .traits = TRAIT_PARALLEL,
};
