#pragma once

#include "harness/rays/degenerate_twists.h"
#include "harness/rays/square_layout.h"

static const struct family degenerate_family = {
    .id = FAMILY_degenerate,
    .name = "degenerate",
    .summary = "exact tangents and ties, zero sizes, subnormals, NaN and infinity",
    .is_core = true,
};

INLINE void degenerate_lay_out(const struct shot *shot, struct layout *layout) {
    *layout = draw_exact_layout(shot);
    for (int lane = 0; lane < LANES && is_bounded(shot); lane++) {
        layout->at_edge[lane] = -degenerate_kind_of(shot, lane).is_at_edge;
    }
    layout->at_outline = layout->at_edge;
}

INLINE void degenerate_aim(const struct shot *shot, const struct patch *patch) {
    // The distance is longer, so that its square does not fit the working precision.
    const double grains[PRECISIONS] = {0x1p-7, 0x1p-24};
    double grain = grains[shot->generator->precision];
    lanes distance =
        grain * lanes_nearest_integer(power_of_two(2 + 6 * draw(shot, DRAW_SEVERITY)) / grain);

    enum degenerate_twist twist[LANES];
    lane_mask is_at_edge = {};
    lanes start = {};
    lanes course = {};
    lanes is_set_back = {};
    for (int lane = 0; lane < LANES; lane++) {
        struct placed_kind placed = degenerate_kind_of(shot, lane);
        is_at_edge[lane] = -placed.is_at_edge;
        twist[lane] = placed.kind.twist;
        start[lane] = placed.kind.start;
        course[lane] = placed.kind.course;
        is_set_back[lane] = placed.kind.is_set_back;
    }
    vec radial = vec_sub(patch->point, patch->middle);
    vec outward = draw_square_frame(shot).x;
    if (is_bounded(shot)) {
        outward = vec_divide(radial, lanes_select(is_at_edge, patch->size, vec_length(radial)));
    }
    vec d = vec_select(course == COURSE_INWARD, vec_scale(lanes_of(-1), outward), patch->tangent);
    d = vec_select(course == COURSE_OUTWARD, outward, d);
    d = vec_select(course == COURSE_ALONG, patch->along, d);
    d = vec_select(course == COURSE_SKEW,
                   vec_step(vec_scale(4 + draw_whole(shot, DRAW_HEADING_HEIGHT, 3), patch->tangent),
                            draw_whole(shot, DRAW_HEADING_ANGLE, 4), patch->along),
                   d);
    d = vec_select(course == COURSE_ANY,
                   vec_round_unit(shot->generator->precision, draw_heading(shot)), d);

    vec o = vec_select(start == START_CENTRE, patch->centre,
                       vec_step(patch->middle, start / START_SURFACE, radial));
    o = vec_select(course == COURSE_BESIDE, vec_step(o, 8 * patch->size, patch->along), o);
    put_origin(shot, vec_step(o, -distance * is_set_back, d));
    put_vector(shot, COLUMN_D, vec_round(shot->generator->precision, d));
    for (int lane = 0; lane < LANES; lane++) {
        degenerate_twist(shot, lane, patch, twist[lane]);
    }
}
