// What the bounded shapes share. A patch on the outline has a tangent that touches the shape there
// and nowhere enters it. A line along that tangent hits if it passes between the middle and the
// point, and misses if it passes beyond, just as at a sphere's silhouette.
#pragma once

#include "harness/rays/scene.h"

INLINE bool any_lane(lane_mask mask) {
    return lane_mask_bits(mask) != 0;
}

INLINE lanes fraction_of(lanes x) {
    return x - lanes_nearest_integer(x - 0.5);
}

// Choices among a few things, which share the bits of one draw.
enum choice { CHOICE_PIECE, CHOICE_END, CHOICE_CORNER, CHOICE_FORM };

INLINE lanes draw_choice(const struct shot *shot, enum choice which) {
    return fraction_of(draw_spare(shot, SPARE_CHOICES, 0, 1 << 6 * which));
}

// A proportion with few enough bits that a shape square to the axes is on the grid of `aligned`.
INLINE lanes shortened(lanes ratio) {
    return 0x1p-16 * lanes_nearest_integer(0x1p16 * ratio);
}

// A share of an area that grows with the square of it. An exact layout has 1/2.
INLINE lanes draw_radial_place(const struct shot *shot, const struct layout *layout) {
    return lanes_select(layout->is_exact, lanes_of(0.5), 0.99 * lanes_sqrt(draw(shot, DRAW_SPOT)));
}

// Any unit direction in the plane of two that are orthonormal. An exact layout has the first.
INLINE vec draw_turned(const struct shot *shot, const struct layout *layout, vec first,
                       vec second) {
    return vec_turn(turn_of(draw_place(shot, layout, DRAW_TURN)), first, second);
}

// At an edge along `ring`, from which two pieces lead away. In an exact layout it is not unit.
INLINE vec draw_edge_tangent(const struct shot *shot, const struct layout *layout, vec ring,
                             vec first, vec second) {
    lanes lean = lanes_select(layout->is_exact, lanes_of(1), draw_spare(shot, SPARE_LEAN, 0, 2));
    vec across = vec_step(vec_scale(lean, first), lean - 2, second);
    return vec_select(layout->is_exact, across,
                      vec_unit(vec_turn(rough_turn(draw(shot, DRAW_TURN)), across, ring)));
}

// At the rim of a flat shape, any line that is not in its plane only touches it.
INLINE vec draw_flat_rim_tangent(const struct shot *shot, const struct layout *layout) {
    return vec_select(shot->generator->pinned == 0 ? layout->is_exact : (lane_mask){},
                      layout->frame.x,
                      unit_vector_of(draw_spare(shot, SPARE_LEAN, 0, 1), draw(shot, DRAW_TURN)));
}

// Within a flat shape. What is behind its plane counts as inside.
INLINE struct patch flat_face_patch(const struct shot *shot, const struct layout *layout, vec point,
                                    vec normal, vec centre, lanes size) {
    vec first = vec_unit_across(layout->frame.y, normal);
    vec tangent = draw_turned(shot, layout, first, vec_cross(normal, first));
    return (struct patch){
        .point = point,
        .normal = normal,
        .tangent = tangent,
        .ring = tangent,
        .middle = vec_step(point, -size, normal),
        .along = vec_cross(normal, tangent),
        .centre = centre,
        .size = size,
    };
}

// Both are patches of one shape.
INLINE void replace_patch(lane_mask where, struct patch *patch, struct patch other) {
    patch->point = vec_select(where, other.point, patch->point);
    patch->normal = vec_select(where, other.normal, patch->normal);
    patch->tangent = vec_select(where, other.tangent, patch->tangent);
    patch->ring = vec_select(where, other.ring, patch->ring);
    patch->middle = vec_select(where, other.middle, patch->middle);
    patch->along = vec_select(where, other.along, patch->along);
    patch->piercing = vec_select(where, other.piercing, patch->piercing);
}

INLINE vec pinned_vector(const struct shot *shot, int column) {
    return vec_of(&shot->generator->pin[column]);
}

// What moves `low` or `high` onto its pin, if either has one. They are columns 0 to 5 from
// `column`.
INLINE vec shift_to_pin(const struct shot *shot, int column, vec low, vec high) {
    return is_pinned(shot, column)       ? vec_sub(pinned_vector(shot, column), low)
           : is_pinned(shot, column + 3) ? vec_sub(pinned_vector(shot, column + 3), high)
                                         : (vec){.x = {}};
}
