// A box's size is half its longest side. The others are from 1/4 of that side to all of it.
#pragma once

#include "harness/rays/scenes/outline.h"
#include "harness/rays/square_layout.h"

struct box {
    vec lo, hi;
};

// If only one corner is pinned, the box moves there.
INLINE struct box put_box(const struct shot *shot, int column, struct box box) {
    vec shift = shift_to_pin(shot, column, box.lo, box.hi);
    return (struct box){put_shape_vector(shot, column, vec_add(box.lo, shift)),
                        put_shape_vector(shot, column + 3, vec_add(box.hi, shift))};
}

INLINE vec box_half_sides(struct box box) {
    return vec_step(vec_scale(lanes_of(0.5), box.hi), lanes_of(-0.5), box.lo);
}

// From lo at -1 to hi at 1, and exactly so.
INLINE lanes between_faces(lanes lo, lanes hi, lanes place) {
    return lanes_fma(0.5 + 0.5 * place, hi, (0.5 - 0.5 * place) * lo);
}

INLINE vec box_point(struct box box, vec place) {
    return (vec){between_faces(box.lo.x, box.hi.x, place.x),
                 between_faces(box.lo.y, box.hi.y, place.y),
                 between_faces(box.lo.z, box.hi.z, place.z)};
}

INLINE struct box draw_box(const struct shot *shot, const struct layout *layout) {
    vec u = {draw_form(shot, layout, DRAW_FORM_FIRST), draw_form(shot, layout, DRAW_FORM_SECOND),
             form_of(layout, draw_spare(shot, SPARE_FORM, 0, 1))};
    lanes most = vec_largest(u);
    vec half = {shortened(power_of_two(2 * (u.x - most))),
                shortened(power_of_two(2 * (u.y - most))),
                shortened(power_of_two(2 * (u.z - most)))};
    return (struct box){vec_scale(layout->size, vec_sub(layout->centre, half)),
                        vec_scale(layout->size, vec_add(layout->centre, half))};
}

// The patch is on the face toward x, on its edge toward y, or at that edge's corner toward z.
INLINE void box_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    struct box box = put_box(shot, 0, draw_box(shot, layout));
    struct frame frame = draw_square_frame(shot);
    vec half = box_half_sides(box);
    vec centre = box_point(box, (vec){.x = {}});
    lanes across = 1.98 * (draw_place(shot, layout, DRAW_AROUND) - 0.5);
    lanes up = 1.98 * (draw_place(shot, layout, DRAW_SPOT) - 0.5);
    across = lanes_select(layout->at_outline, lanes_of(1), across);
    // An exact tangent at a corner lies in a face's plane. Only MPFR can tell that from a slide.
    lane_mask may_be_corner = layout->at_edge | (layout->at_outline & ~layout->is_exact);
    up = lanes_select(may_be_corner & (draw_choice(shot, CHOICE_CORNER) < 0.25), lanes_of(1), up);
    *patch = (struct patch){
        .point = box_point(box, vec_step(vec_step(frame.x, across, frame.y), up, frame.z)),
        .tangent = draw_edge_tangent(shot, layout, frame.z, frame.x, frame.y),
        .ring = frame.z,
        .middle = centre,
        .along = frame.z,
        .centre = centre,
        .size = vec_largest(half),
    };
    if (any_lane(~layout->at_outline)) {
        struct layout square = *layout;
        square.frame = frame;
        struct patch face =
            flat_face_patch(shot, &square, patch->point, frame.x, centre, patch->size);
        face.middle = vec_select(vec_dot(half, frame.x) != 0, centre, face.middle);
        replace_patch(~layout->at_outline, patch, face);
    }
}

static const struct scene box_scene = {.traits = TRAIT_PARALLEL};
