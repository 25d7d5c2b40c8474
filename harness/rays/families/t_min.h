#pragma once

#include "harness/rays/near_crossing.h"
#include "harness/rays/vectors.h"

static const struct family t_min_family = {
    .id = FAMILY_t_min,
    .name = "t-min",
    .summary = "the same for t_min, negative too, with and without a finite t_max",
    .severity = "t/gap",
    .sets_t_min = true,
    .sets_t_max = true,
    .range = gap_range,
};

INLINE void t_min_lay_out(const struct shot *shot, struct layout *layout) {
    lay_out_some_exactly(shot, layout);
}

INLINE void t_min_aim(const struct shot *shot, const struct patch *patch) {
    // A third of the crossings are behind the origin. In some exact scenes the origin is on one,
    // which is a hit only with a negative t_min.
    lane_mask is_at_origin = is_one_in(shot, 32, 0);
    lanes reach = draw_reach(shot, patch);
    lanes t =
        lanes_where(~is_at_origin, lanes_times_sign(reach, draw_spare(shot, SPARE_SECOND, -1, 2)));
    put_ray_across(shot, patch, t);
    lanes gap = draw_gap(shot) * reach;
    lanes t_min = t + draw_side(shot) * gap;
    lanes span = (gap + patch->size) * power_of_two(draw_spare(shot, SPARE_THIRD, -4, 3));
    span = lanes_select(draw_spare(shot, SPARE_FOURTH, -1, 1) > 0, span, lanes_of(INFINITY));
    // No other family would show code that normalises d and leaves t_min as it was.
    lanes stretch = draw_odd_length(shot);
    put_vector(shot, COLUMN_D, vec_scale(stretch, vec_load(cell(shot, COLUMN_D))));
    put_t_min(shot, t_min / stretch);
    put_t_max(shot, (t_min + span) / stretch);
}
