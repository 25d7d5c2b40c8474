#pragma once

#include "harness/rays/near_crossing.h"

static const struct family t_max_family = {
    .id = FAMILY_t_max,
    .name = "t-max",
    .summary = "a finite t_max before, between and after the crossings, down to the last bit",
    .severity = "t/gap",
    .sets_t_max = true,
    .range = gap_range,
};

INLINE void t_max_lay_out(const struct shot *shot, struct layout *layout) {
    lay_out_some_exactly(shot, layout);
}

INLINE void t_max_aim(const struct shot *shot, const struct patch *patch) {
    lanes t = draw_reach(shot, patch);
    put_ray_across(shot, patch, t);
    // Dividing keeps a bound that falls short above zero, however wide the gap.
    lanes ratio = 1 + draw_gap(shot);
    put_t_max(shot, lanes_select(draw_side(shot) > 0, t * ratio, t / ratio));
}
