#pragma once

#include "harness/rays/degenerate_kinds.h"

static const struct family degenerate_family = {
    .id = FAMILY_degenerate,
    .name = "degenerate",
    .summary = "exact tangents and ties, zero sizes, subnormals, NaN and infinity",
    .is_default = true,
};

// A whole number from -most to most.
INLINE lanes draw_whole(const struct shot *shot, enum draw which, double most) {
    return lanes_nearest_integer((2 * draw(shot, which) - 1) * most);
}

// One of the 24 right-handed frames that lie along the axes.
INLINE struct frame draw_square_frame(const struct shot *shot) {
    lanes mix = draw(shot, DRAW_FRAME_MIX);
    lanes one = lanes_of(1);
    vec x = {lanes_where(mix < 1.0 / 3, one), lanes_where((mix >= 1.0 / 3) & (mix < 2.0 / 3), one),
             lanes_where(mix >= 2.0 / 3, one)};
    lanes first = draw(shot, DRAW_FRAME_FIRST) - 0.5;
    vec y = vec_select(lanes_abs(first) < 0.25, (vec){x.z, x.x, x.y}, (vec){x.y, x.z, x.x});
    x = vec_scale(lanes_times_sign(one, first), x);
    y = vec_scale(lanes_times_sign(one, draw(shot, DRAW_FRAME_SECOND) - 0.5), y);
    return (struct frame){x, y, vec_cross(x, y)};
}

// The scene's numbers are so short that every tie below is exact, even in a multiplied-out quadric.

INLINE void degenerate_lay_out(const struct shot *shot, struct layout *layout) {
    *layout = (struct layout){
        .frame = draw_square_frame(shot),
        .size = 1.25 + draw_whole(shot, DRAW_SIZE, 24) / 32,
        .centre = {draw_whole(shot, DRAW_CENTRE_X, 4) / 4, draw_whole(shot, DRAW_CENTRE_Y, 4) / 4,
                   draw_whole(shot, DRAW_CENTRE_Z, 4) / 4},
        .squash = lanes_of(2),
        .is_unbounded = true,
        .is_exact = true,
    };
}

INLINE void degenerate_aim(const struct shot *shot, const struct patch *patch) {
    // The distance is longer, so that its square does not fit the working precision.
    const double grains[PRECISIONS] = {0x1p-7, 0x1p-24};
    double grain = grains[shot->generator->precision];
    lanes distance =
        grain * lanes_nearest_integer(power_of_two(2 + 6 * draw(shot, DRAW_SEVERITY)) / grain);

    const struct degenerate_kind *kind[LANES];
    lanes start = {};
    lanes course = {};
    lanes is_set_back = {};
    for (int lane = 0; lane < LANES; lane++) {
        kind[lane] = degenerate_kind_of(shot->draws->ray[shot->row + lane]);
        start[lane] = kind[lane]->start;
        course[lane] = kind[lane]->course;
        is_set_back[lane] = kind[lane]->is_set_back;
    }
    vec outward = draw_square_frame(shot).x;
    vec d = vec_select(course == COURSE_INWARD, vec_scale(lanes_of(-1), outward), patch->tangent);
    d = vec_select(course == COURSE_OUTWARD, outward, d);
    d = vec_select(course == COURSE_ALONG, patch->along, d);
    d = vec_select(course == COURSE_SKEW,
                   vec_step(vec_scale(4 + draw_whole(shot, DRAW_HEADING_HEIGHT, 3), patch->tangent),
                            draw_whole(shot, DRAW_HEADING_ANGLE, 4), patch->along),
                   d);
    d = vec_select(course == COURSE_ANY,
                   vec_round_unit(shot->generator->precision, draw_heading(shot)), d);

    vec radial = vec_sub(patch->point, patch->middle);
    vec o = vec_select(start == START_CENTRE, patch->centre,
                       vec_step(patch->middle, start / START_SURFACE, radial));
    put_origin(shot, vec_step(o, -distance * is_set_back, d));
    put_vector(shot, COLUMN_D, vec_round(shot->generator->precision, d));
    for (int lane = 0; lane < LANES; lane++) {
        degenerate_twist(shot, lane, kind[lane]->twist);
    }
}
