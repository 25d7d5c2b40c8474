// What capsules, capped cylinders and capped cones share: two ends from 1 to 4 sizes apart, and a
// side between them. The size is the larger radius.
#pragma once

#include "harness/rays/scenes/outline.h"
#include "harness/rays/scenes/revolution.h"

// As seen from the end that the patch is nearer to, which is a as often as b.
struct rod {
    vec end, centre;
    vec axis, outward, ring; // unit; the axis points to the other end
    lanes length, size;
    lanes radius, flare; // at this end, and how much larger at the other
};

// In sizes.
INLINE lanes draw_half_length(const struct shot *shot, const struct layout *layout) {
    return shortened(power_of_two(2 * draw_form(shot, layout, DRAW_FORM_FIRST) - 1));
}

// For a rod whose radius is not pinned: in proportion to its ends, if those are.
INLINE lanes draw_rod_size(const struct shot *shot, const struct layout *layout) {
    if (!is_pinned(shot, 0) || !is_pinned(shot, 3)) {
        return layout->size;
    }
    lanes length = vec_length_of_any(vec_sub(pinned_vector(shot, 3), pinned_vector(shot, 0)));
    return lanes_select(length > 0, 0.5 * length / draw_half_length(shot, layout), layout->size);
}

// The radii are as rounded, and not negative.
INLINE struct rod put_rod(const struct shot *shot, const struct layout *layout, lanes ra,
                          lanes rb) {
    lanes size = lanes_max(ra, rb);
    lanes half_length = draw_half_length(shot, layout);
    vec a = vec_scale(size, vec_step(layout->centre, -half_length, layout->frame.z));
    vec b = vec_scale(size, vec_step(layout->centre, half_length, layout->frame.z));
    vec shift = shift_to_pin(shot, 0, a, b);
    a = put_shape_vector(shot, 0, vec_add(a, shift));
    b = put_shape_vector(shot, 3, vec_add(b, shift));

    lane_mask is_at_a = draw_choice(shot, CHOICE_END) < 0.5;
    vec end = vec_select(is_at_a, a, b);
    vec span = vec_sub(vec_select(is_at_a, b, a), end);
    lanes length = shot->generator->pinned != 0 ? vec_length_of_any(span) : vec_length(span);
    vec axis = vec_select(length > 0, vec_divide(span, length), layout->frame.z);
    vec outward = vec_unit_across(layout->frame.x, axis);
    return (struct rod){
        .end = end,
        .centre = vec_step(end, lanes_of(0.5), span),
        .axis = axis,
        .outward = outward,
        .ring = vec_cross(axis, outward),
        .length = length,
        .size = size,
        .radius = lanes_select(is_at_a, ra, rb),
        .flare = lanes_select(is_at_a, rb - ra, ra - rb),
    };
}

// Two patches in five are on the side, and the rest at an end.
INLINE lane_mask is_at_end(const struct shot *shot, const struct layout *layout) {
    return layout->at_edge | (draw_choice(shot, CHOICE_PIECE) > 0.4);
}

// How fast the radius grows along the axis.
INLINE lanes rod_slope(const struct rod *rod) {
    return lanes_where(rod->flare != 0, rod->flare / rod->length);
}

INLINE struct patch rod_side_patch(const struct shot *shot, const struct layout *layout,
                                   const struct rod *rod) {
    lanes share =
        lanes_select(layout->is_exact, lanes_of(0.25), draw_between(shot, DRAW_SPOT, 0.005, 0.5));
    struct revolution shape = {
        .c = rod->end, .axis = rod->axis, .outward = rod->outward, .size = rod->size};
    struct profile profile = {
        .radius = lanes_fma(share, rod->flare, rod->radius),
        .height = share * rod->length,
        .radius_step = rod_slope(rod),
        .height_step = lanes_of(1),
    };
    struct patch patch = revolution_patch(shot, layout, shape, profile);
    patch.centre = rod->centre;
    // Parallel to the opposite side of a cone.
    patch.piercing = vec_select(
        rod->flare != 0, vec_step(rod->axis, -profile.radius_step, rod->outward), patch.piercing);
    return patch;
}

// For flat ends. The outline there is the rim, and an end with no radius has nothing else.
INLINE void capped_rod_place(const struct shot *shot, const struct layout *layout, struct rod rod,
                             struct patch *patch) {
    *patch = rod_side_patch(shot, layout, &rod);
    lane_mask at_end = is_at_end(shot, layout);
    vec under_end = vec_step(rod.end, lanes_min(rod.size, 0.5 * rod.length), rod.axis);
    struct patch rim = {
        .point = vec_step(rod.end, rod.radius, rod.outward),
        .tangent = draw_edge_tangent(shot, layout, rod.ring, patch->along,
                                     vec_scale(lanes_of(-1), rod.outward)),
        .ring = rod.ring,
        .middle = under_end,
        .along = rod.ring,
    };
    replace_patch(at_end & layout->at_outline, patch, rim);
    if (any_lane(~layout->at_outline)) {
        vec point = vec_step(rod.end, rod.radius * draw_radial_place(shot, layout), rod.outward);
        struct patch cap = flat_face_patch(shot, layout, point, vec_scale(lanes_of(-1), rod.axis),
                                           rod.centre, rod.size);
        cap.middle =
            vec_select(layout->is_exact, vec_step(point, 0.25 * rod.length, rod.axis), under_end);
        replace_patch(at_end & ~layout->at_outline & (rod.radius > 0), patch, cap);
    }
}
