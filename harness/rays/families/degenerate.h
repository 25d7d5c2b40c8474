#pragma once

#include "harness/rays/degenerate_kinds.h"
#include "harness/rays/square_layout.h"

static const struct family degenerate_family = {
    .id = FAMILY_degenerate,
    .name = "degenerate",
    .summary = "exact tangents and ties, zero sizes, subnormals, NaN and infinity",
    .is_core = true,
};

INLINE void degenerate_lay_out(const struct shot *shot, struct layout *layout) {
    *layout = draw_exact_layout(shot);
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
