#pragma once

#include "harness/rays/square_layout.h"

static struct severity_range aligned_range(enum precision, unsigned) {
    return (struct severity_range){-2, 3};
}

static const struct family aligned_family = {
    .id = FAMILY_aligned,
    .name = "aligned",
    .summary = "shapes square to the axes, and directions with one or two zeros of either sign",
    .severity = "distance/size",
    .range = aligned_range,
};

// Along an axis, a plane's t is the difference of two coordinates. With all 53 bits in use, that
// often lies halfway between two doubles, which only MPFR decides. So the last bits are left zero.
INLINE vec on_grid(vec v, lanes grid) {
    v = vec_divide(v, grid);
    return vec_scale(grid, (vec){lanes_nearest_integer(v.x), lanes_nearest_integer(v.y),
                                 lanes_nearest_integer(v.z)});
}

INLINE void aligned_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
    layout->frame = draw_square_frame(shot);
    layout->axis_length = draw_odd_length(shot);
    layout->size = lanes_round(PRECISION_F32, layout->size);
    layout->centre = on_grid(layout->centre, lanes_of(0x1p-20));
}

// Half have one component zero and half two. Each zero keeps the sign of what it replaces.
INLINE vec draw_aligned_heading(const struct shot *shot) {
    vec signs = draw_heading(shot);
    lanes choice = draw_spare(shot, SPARE_FIRST, -3, 3);
    lanes axis = lanes_abs(choice);
    lane_mask keeps_others = choice < 0;
    vec d = {lanes_where((axis < 1) ^ keeps_others, signs.x),
             lanes_where(((axis >= 1) & (axis < 2)) ^ keeps_others, signs.y),
             lanes_where((axis >= 2) ^ keeps_others, signs.z)};
    d = vec_select(vec_dot(d, d) > 0, d, (vec){.x = lanes_of(1)});
    d = vec_abs(vec_round_unit(shot->generator->precision, vec_unit(d)));
    return (vec){lanes_times_sign(d.x, signs.x), lanes_times_sign(d.y, signs.y),
                 lanes_times_sign(d.z, signs.z)};
}

// A slab test multiplies zero by infinity if the ray lies in the plane of a face. Where d is zero,
// one origin in eight is moved there.
INLINE lanes onto_slab(const struct shot *shot, int axis, lanes o, lanes scatter) {
    int lo = shot->generator->shape->corner_column + axis;
    lanes face =
        lanes_select(scatter < 0, lanes_load(cell(shot, lo)), lanes_load(cell(shot, lo + 3)));
    lane_mask is_parallel = lanes_load(cell(shot, COLUMN_D + axis)) == 0;
    return lanes_select(is_parallel & (lanes_abs(scatter) > 7.0 / 16), face, o);
}

// The target is scattered about the patch, or the ray would share coordinates with the centre. One
// origin in six is past it.
INLINE void aligned_aim(const struct shot *shot, const struct patch *patch) {
    vec scatter = {draw_spare(shot, SPARE_SECOND, -0.5, 0.5),
                   draw_spare(shot, SPARE_THIRD, -0.5, 0.5),
                   draw_spare(shot, SPARE_FOURTH, -0.5, 0.5)};
    vec target = vec_step(is_plane(shot) ? patch->point : draw_target(shot, patch),
                          (is_bounded(shot) ? 0.25 : 1) * patch->size, scatter);
    // The frame takes only the sign of this draw.
    lanes side = 5.0 / 6 - lanes_abs(draw_between(shot, DRAW_FRAME_SECOND, -1, 1));
    lanes distance = lanes_times_sign(power_of_two(draw_severity(shot)) * patch->size, side);
    vec d = draw_aligned_heading(shot);
    put_vector(shot, COLUMN_D, d);
    vec o = on_grid(vec_step(target, -distance, d), 0x1p-44 * lanes_binade(patch->size));
    if (shot->generator->shape->corner_column != NO_COLUMN) {
        o = (vec){onto_slab(shot, 0, o.x, scatter.x), onto_slab(shot, 1, o.y, scatter.y),
                  onto_slab(shot, 2, o.z, scatter.z)};
    }
    put_origin(shot, o);
}
