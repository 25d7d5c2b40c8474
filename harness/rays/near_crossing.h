// What t-min and t-max share: a ray that crosses the shape at a known t, and a gap from there to
// the bound. It goes through the patch's point, in or out, so that is the first crossing as often
// as the last, and no root has to be found.
#pragma once

#include "harness/rays/square_layout.h"

static struct severity_range gap_range(enum precision precision, unsigned) {
    return (struct severity_range){-8, precision_bits(precision)};
}

// Code has paths of its own for tangents and for a = 0, and only an exact scene takes them.
INLINE lane_mask has_exact_scene(const struct shot *shot) {
    return is_one_in(shot, 4, 0);
}

// A quarter of those, where the bound is the crossing itself.
INLINE lane_mask is_tie(const struct shot *shot) {
    return is_one_in(shot, 16, 8);
}

// Another quarter of those, and as many other scenes, are from 2^-24 to 2^24 times as large. That
// finds an epsilon or a far plane that only one path has.
INLINE lanes draw_scale(const struct shot *shot) {
    double most = shot->generator->pinned != 0 ? 0 : 24;
    lane_mask is_scaled = is_one_in(shot, 16, 4) | is_one_in(shot, 16, 2);
    lanes exponent = lanes_nearest_integer(draw_spare(shot, SPARE_FIFTH, -most, most));
    return power_of_two(lanes_where(is_scaled, exponent));
}

// A quarter of the exact scenes, unless the shape is a plane.
INLINE lane_mask has_exact_touch(const struct shot *shot) {
    return is_plane(shot) ? (lane_mask){}
                          : has_exact_scene(shot) & (draw(shot, DRAW_HEADING_HEIGHT) < 0.25);
}

INLINE void lay_out_some_exactly(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
    struct layout exact = draw_exact_layout(shot);
    lane_mask is_exact = has_exact_scene(shot);
    layout->frame = (struct frame){vec_select(is_exact, exact.frame.x, layout->frame.x),
                                   vec_select(is_exact, exact.frame.y, layout->frame.y),
                                   vec_select(is_exact, exact.frame.z, layout->frame.z)};
    layout->size = draw_scale(shot) * lanes_select(is_exact, exact.size, layout->size);
    layout->centre = vec_select(is_exact, exact.centre, layout->centre);
    layout->is_exact = is_exact;
    // Along a flat piece, a tangent has no crossing at the patch. A curved surface has no such
    // piece.
    if (shot->generator->shape->kind == KIND_SOLID || is_flat(shot)) {
        layout->at_outline = has_exact_touch(shot);
    }
}

// Straight through the surface, along a tangent, or with a = 0; either way round.
INLINE vec draw_exact_course(const struct shot *shot, const struct patch *patch) {
    lanes choice = draw(shot, DRAW_HEADING_HEIGHT);
    vec d = vec_unit(vec_sub(patch->point, patch->middle));
    d = vec_select(has_exact_touch(shot), patch->tangent, d);
    d = vec_select((choice > 0.625) & (vec_dot(patch->piercing, patch->piercing) > 0),
                   patch->piercing, d);
    return vec_scale(lanes_times_sign(lanes_of(1), draw(shot, DRAW_HEADING_ANGLE) - 0.5), d);
}

// From 1/8 to 8 sizes.
INLINE lanes draw_reach(const struct shot *shot, const struct patch *patch) {
    lanes sizes = power_of_two(draw_spare(shot, SPARE_FIRST, -3, 3));
    return patch->size *
           lanes_select(has_exact_scene(shot), lanes_nearest_integer(8 * sizes) / 8, sizes);
}

// A ray that crosses the surface at this t.
INLINE void put_ray_across(const struct shot *shot, const struct patch *patch, lanes t) {
    enum precision precision = shot->generator->precision;
    vec d = vec_select(has_exact_scene(shot), vec_round(precision, draw_exact_course(shot, patch)),
                       vec_round_unit(precision, draw_heading(shot)));
    put_vector(shot, COLUMN_D, d);
    put_origin(shot, vec_step(patch->point, -t, d));
}

// As a share of the reach.
INLINE lanes draw_gap(const struct shot *shot) {
    return lanes_where(~is_tie(shot), power_of_two(-draw_severity(shot)));
}
