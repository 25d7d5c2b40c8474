// Layouts that lie along the axes.
#pragma once

#include "harness/rays/scene.h"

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

// The scene's numbers are so short that ties in it are exact, even in a multiplied-out quadric.
INLINE struct layout draw_exact_layout(const struct shot *shot) {
    return (struct layout){
        .frame = draw_square_frame(shot),
        .size = 1.25 + draw_whole(shot, DRAW_SIZE, 24) / 32,
        .centre = {draw_whole(shot, DRAW_CENTRE_X, 4) / 4, draw_whole(shot, DRAW_CENTRE_Y, 4) / 4,
                   draw_whole(shot, DRAW_CENTRE_Z, 4) / 4},
        .squash = lanes_of(2),
        .axis_length = lanes_of(1),
        .is_exact = ~(lane_mask){},
    };
}
