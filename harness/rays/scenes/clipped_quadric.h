// A clipped quadric is a tube, a waisted tube, one nappe of a cone, a dish or a lens. Its sections
// square to one of the world's axes are ellipses, and only the box's faces square to that axis cut
// it. Its size is the longer semi-axis of the section through its centre.
#pragma once

#include "harness/rays/scenes/pinned_clipped_quadric.h"

// In sizes: x^2 + stretch^2 y^2 = 1 + 2 slope z + bend z^2, from z = bottom to top.
struct vessel {
    struct frame frame; // z is one of the world's axes
    vec spine;          // the sections' centres move by this for each unit of z
    lanes stretch, slope, bend;
    lanes bottom, top;
    lane_mask is_closed; // at the bottom: a dish or a lens
};

INLINE struct vessel draw_vessel(const struct shot *shot, const struct layout *layout) {
    vec z = nearest_axis(layout->frame.z);
    vec x = vec_unit_across(layout->frame.x, z);
    lanes kind = draw_spare(shot, SPARE_FORM, 0, layout->is_unbounded ? 4 : 5);
    lane_mask is_closed = kind > 3;
    lanes height = shortened(draw_form(shot, layout, DRAW_FORM_SECOND));
    lanes top = lanes_select(is_closed, 0.25 + 0.25 * height, 1 + 0.5 * height);
    return (struct vessel){
        .frame = {x, vec_cross(z, x), z},
        .spine =
            vec_step(z, lanes_of(0.5), vec_step(layout->frame.z, -vec_dot(layout->frame.z, z), z)),
        .stretch = 1 + 0.5 * draw_form(shot, layout, DRAW_FORM_FIRST),
        .slope = lanes_select(is_closed, lanes_of(1), lanes_where(kind > 2, lanes_of(0.5))),
        .bend = lanes_select(is_closed, lanes_where(kind > 4, lanes_of(-1)),
                             lanes_where(kind > 1, lanes_of(0.25))),
        .bottom = lanes_select(is_closed, lanes_of(-0.75), -top),
        // Only the section through the centre is sure to have short numbers.
        .top = lanes_where(~(layout->is_exact & layout->at_outline), top),
        .is_closed = is_closed,
    };
}

// No section has a radius above 7/4, so the box has room to spare at its sides.
INLINE struct box vessel_box(const struct vessel *v, vec c, lanes size) {
    vec z = v->frame.z;
    vec sideways = vec_sub((vec){lanes_of(1), lanes_of(1), lanes_of(1)}, vec_abs(z));
    vec half =
        vec_step(vec_scale(lanes_of(2), sideways), lanes_of(1.5), vec_abs(vec_sub(v->spine, z)));
    half = vec_step(half, 0.5 * (v->top - v->bottom), vec_abs(z));
    vec middle = vec_scale(0.5 * (v->top + v->bottom), z);
    return (struct box){vec_step(c, size, vec_sub(middle, half)),
                        vec_step(c, size, vec_add(middle, half))};
}

INLINE struct polynomial put_vessel(const struct shot *shot, const struct vessel *v, vec c,
                                    lanes size) {
    const struct frame *frame = &v->frame;
    struct polynomial f = {.constant = {}};
    add_square(&f, lanes_of(1), vec_step(frame->x, -vec_dot(v->spine, frame->x), frame->z));
    add_square(&f, v->stretch * v->stretch,
               vec_step(frame->y, -vec_dot(v->spine, frame->y), frame->z));
    add_square(&f, -v->bend, frame->z);
    f.diagonal = put_shape_vector(shot, 0, f.diagonal);
    f.mixed = put_shape_vector(shot, 3, f.mixed);
    vec curved = twice_times(&f, c);
    f.linear = put_shape_vector(
        shot, 6, vec_step(vec_scale(lanes_of(-1), curved), -2 * v->slope * size, frame->z));
    f.constant =
        put_shape(shot, 9, -vec_dot(c, vec_step(f.linear, lanes_of(0.5), curved)) - size * size);
    return f;
}

INLINE void vessel_place(const struct shot *shot, const struct layout *layout,
                         const struct vessel *v, struct patch *patch) {
    lanes size = layout->size;
    vec c = vec_scale(size, layout->centre);
    struct polynomial f = put_vessel(shot, v, c, size);
    struct box box = put_box(shot, BOX_COLUMN, vessel_box(v, c, size));

    // A dish ends at z = -1/2, and a lens at 1 - sqrt(2).
    lane_mask at_rim = is_at_rim(shot, layout);
    lanes lowest = lanes_select(v->is_closed, -0.495 - 0.085 * v->bend, 0.99 * v->bottom);
    lanes z = lanes_where(~layout->is_exact,
                          lanes_fma(draw(shot, DRAW_SPOT), 0.99 * v->top - lowest, lowest));
    lane_mask at_bottom = ~v->is_closed & ~layout->is_exact & (draw_choice(shot, CHOICE_END) < 0.5);
    z = lanes_select(at_rim, lanes_select(at_bottom, v->bottom, v->top), z);
    lanes upward = lanes_select(at_rim & at_bottom, lanes_of(-1), lanes_of(1));
    vec face = vec_scale(upward, v->frame.z);

    vec radial = vec_turn(turn_of(draw_place(shot, layout, DRAW_AROUND)), v->frame.x,
                          vec_scale(1 / v->stretch, v->frame.y));
    lanes radius = lanes_sqrt(1 + z * (2 * v->slope + v->bend * z));
    vec point = vec_step(c, size, vec_step(vec_scale(z, v->spine), radius, radial));
    vec held = vec_select(at_rim, face, (vec){.x = {}});
    point = onto_face(box, held, point);
    for (int step = 0; step < 2; step++) {
        point = step_to_surface(&f, held, point);
    }

    *patch = clipped_patch(shot, layout, &f, point, face, at_rim);
    lanes depth = lanes_select(v->is_closed, lanes_of(0.25), lanes_of(0.75));
    lanes middle = lanes_select(at_rim, z - upward * depth, lanes_where(~v->is_closed, z));
    patch->middle = vec_step(c, size * middle, v->spine);
    patch->centre = c;
    patch->size = size;
    lanes spread = lanes_where(v->bend > 0, lanes_of(0.5)); // of the asymptotes
    patch->along = vec_select(at_rim, patch->ring, vec_step(v->spine, spread, radial));
    patch->piercing = vec_select((v->bend > 0) | (v->is_closed & (v->bend == 0)),
                                 vec_step(v->spine, -spread, radial), patch->piercing);
}

// A quadric that is not pinned is made to fit the box, and a box likewise.
[[gnu::noinline, maybe_unused]] static void
pinned_vessel_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    struct vessel v = draw_vessel(shot, layout);
    lanes size = layout->size;
    vec c = vec_scale(size, layout->centre);
    struct box box = vessel_box(&v, c, size);
    vec shift = shift_to_pin(shot, BOX_COLUMN, box.lo, box.hi);
    box = put_box(shot, BOX_COLUMN, box);
    c = vec_add(c, shift);
    if (is_pinned(shot, BOX_COLUMN) && is_pinned(shot, BOX_COLUMN + 3)) {
        vec half = box_half_sides(box);
        lanes least = lanes_min(lanes_min(half.x, half.y), half.z);
        size = 0.5 * lanes_max(least, 0x1p-4 * vec_largest(half));
        c = box_point(box, (vec){.x = {}});
    }
    struct polynomial f = put_vessel(shot, &v, c, size);
    if (is_pinned(shot, 0)) {
        box = put_box_on_surface(shot, &f, box);
    }
    *patch = search_for_patch(shot, layout, &f, box);
}

INLINE void clipped_quadric_place(const struct shot *shot, const struct layout *layout,
                                  struct patch *patch) {
    if (shot->generator->pinned != 0) {
        pinned_vessel_place(shot, layout, patch);
    } else {
        struct vessel vessel = draw_vessel(shot, layout);
        vessel_place(shot, layout, &vessel, patch);
    }
}

static const struct scene clipped_quadric_scene = {.traits = TRAIT_PARALLEL | TRAIT_EXPANDED,
                                                   .collapse_count = 6};
