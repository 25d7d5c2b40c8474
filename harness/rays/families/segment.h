#pragma once

#include "harness/rays/scene.h"
#include "harness/rays/vectors.h"

static struct severity_range segment_range(enum precision, unsigned) {
    return (struct severity_range){-10, 10};
}

static const struct family segment_family = {
    .id = FAMILY_segment,
    .name = "segment",
    .summary = "d = end - start and t_max = 1, as physics engines cast them",
    .severity = "length",
    .sets_t_max = true,
    .range = segment_range,
};

INLINE void segment_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
}

// The line passes its target at a t from -1/2 to 3/2. That is on the surface for three in four; for
// the rest it is up to a size off it, so that some lines miss and some segments lie deep inside.
INLINE void segment_aim(const struct shot *shot, const struct patch *patch) {
    enum precision precision = shot->generator->precision;
    // One in eight is a probe along an axis, and half of those start from zero on it. Only here do
    // such zeros meet a shape that is turned.
    vec heading = draw_heading(shot);
    heading = vec_select(is_one_in(shot, 8, 3), nearest_axis(heading), heading);
    lane_mask is_off = draw(shot, DRAW_AIM) > 0.75;
    if (is_bounded(shot)) { // or every probe parallel to a box's face would slide along it
        is_off |= vec_dot(heading, patch->normal) == 0;
    }
    lanes height = lanes_where(is_off, draw_spare(shot, SPARE_FIRST, -1, 1) * patch->size);
    vec target = vec_step(patch->point, height, patch->normal);
    // A little short of the range, which rounding the two ends would otherwise pass.
    vec span = vec_scale(power_of_two(0.999 * draw_severity(shot)), heading);
    vec start = vec_step(target, draw_spare(shot, SPARE_SECOND, -1.5, 0.5), span);
    start = vec_step(start, lanes_where(is_one_in(shot, 16, 3), -vec_dot(start, heading)), heading);
    start = vec_round(precision, start);
    vec d = vec_sub(vec_round(precision, vec_add(start, span)), start);
    put_origin(shot, start);
    // Far out in a pinned scene, both ends may round to one point.
    put_vector(shot, COLUMN_D, vec_round(precision, vec_select(vec_dot(d, d) > 0, d, span)));
    put_t_max(shot, lanes_of(1));
}
