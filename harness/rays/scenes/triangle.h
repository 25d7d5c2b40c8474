// A triangle has a base of two sizes. Its apex is over the base, from one to two sizes up unless it
// is a sliver. With two or three corners pinned, its size is half the longest edge between those.
#pragma once

#include "harness/rays/scenes/outline.h"

struct triangle {
    vec a, b, c;
};

// The same triangle and winding, starting from the corner that u picks.
INLINE struct triangle triangle_from_corner(struct triangle t, lanes u) {
    lane_mask from_b = u < 1.0 / 3;
    lane_mask from_c = u > 2.0 / 3;
    return (struct triangle){vec_select(from_b, t.b, vec_select(from_c, t.c, t.a)),
                             vec_select(from_b, t.c, vec_select(from_c, t.a, t.b)),
                             vec_select(from_b, t.a, vec_select(from_c, t.b, t.c))};
}

// In sizes from the middle of the base.
struct apex {
    lanes aside, height;
};

// Half of the slivers are needles, with one short edge. The rest have one angle near 180 degrees.
INLINE struct apex draw_apex(const struct shot *shot, const struct layout *layout) {
    lanes aside = shortened(2 * draw_form(shot, layout, DRAW_FORM_FIRST) - 1);
    if (!layout->is_sliver) {
        return (struct apex){aside, 1 + shortened(draw_form(shot, layout, DRAW_FORM_SECOND))};
    }
    lanes height = power_of_two(1 - layout->squash);
    lanes near_end = lanes_times_sign(1 - height * lanes_abs(aside), aside);
    return (struct apex){lanes_select(draw(shot, DRAW_FORM_SECOND) < 0.5, near_end, aside), height};
}

// The pinned corners stay, and the others keep the triangle well shaped. Returns its size.
[[gnu::noinline, maybe_unused]] static lanes
fit_triangle_to_pins(const struct shot *shot, const struct layout *layout, struct triangle *t) {
    vec corner[] = {t->a, t->b, t->c};
    lanes size = {};
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int last = (i + 2) % 3;
        vec pin = pinned_vector(shot, 3 * i);
        if (is_pinned(shot, 3 * i) && is_pinned(shot, 3 * next)) {
            vec base = vec_scale(lanes_of(0.5), vec_sub(pinned_vector(shot, 3 * next), pin));
            vec up = vec_unit_across(layout->frame.z, vec_unit_of_any(base));
            struct apex apex = draw_apex(shot, layout);
            size = lanes_max(size, vec_length_of_any(base));
            corner[last] = vec_step(vec_step(pin, 1 + apex.aside, base), apex.height * size, up);
        } else if (is_pinned(shot, 3 * i) && !is_pinned(shot, 3 * last)) {
            size = layout->size;
            corner[next] = vec_add(pin, vec_sub(corner[next], corner[i]));
            corner[last] = vec_add(pin, vec_sub(corner[last], corner[i]));
        }
    }
    *t = (struct triangle){corner[0], corner[1], corner[2]};
    return size;
}

INLINE struct triangle draw_triangle(const struct shot *shot, const struct layout *layout) {
    const struct frame *frame = &layout->frame;
    struct apex apex = draw_apex(shot, layout);
    lanes size = layout->size;
    vec foot = vec_scale(size, vec_step(layout->centre, -0.5 * apex.height, frame->z));
    struct triangle t = {
        vec_step(foot, -size, frame->y), vec_step(foot, size, frame->y),
        vec_step(vec_step(foot, apex.aside * size, frame->y), apex.height * size, frame->z)};
    return triangle_from_corner(t, draw_choice(shot, CHOICE_FORM));
}

INLINE void triangle_place(const struct shot *shot, const struct layout *layout,
                           struct patch *patch) {
    struct triangle t = draw_triangle(shot, layout);
    lanes size = layout->size;
    if (shot->generator->pinned != 0) {
        struct triangle fitted = t;
        size = fit_triangle_to_pins(shot, layout, &fitted);
        t = fitted;
    }
    t = (struct triangle){put_shape_vector(shot, 0, t.a), put_shape_vector(shot, 3, t.b),
                          put_shape_vector(shot, 6, t.c)};
    t = triangle_from_corner(t, draw_choice(shot, CHOICE_PIECE));
    vec ab = vec_sub(t.b, t.a);
    vec ac = vec_sub(t.c, t.a);
    lanes third = lanes_select(layout->is_exact, lanes_of(0.25), lanes_of(1.0 / 3));
    vec centre = vec_step(t.a, third, vec_add(ab, ac));
    lanes share = draw_place(shot, layout, DRAW_AROUND);

    // On an edge, and one time in four at its corner.
    *patch = (struct patch){
        .point = vec_step(t.a, lanes_where(draw_choice(shot, CHOICE_CORNER) > 0.25, share), ab),
        .tangent = draw_flat_rim_tangent(shot, layout),
        .middle = centre,
        .centre = centre,
        .size = size,
    };
    if (any_lane(~layout->at_outline | layout->is_exact)) {
        patch->along = vec_divide(ab, size);
        vec normal = vec_unit_of_any(vec_cross(patch->along, vec_divide(ac, size)));
        vec point =
            vec_step(t.a, draw_radial_place(shot, layout), vec_step(ab, share, vec_sub(ac, ab)));
        replace_patch(~layout->at_outline, patch,
                      flat_face_patch(shot, layout, point, normal, centre, size));
    }
}

static const struct scene triangle_scene = {.traits = TRAIT_PARALLEL | TRAIT_TRIANGULAR};
