#pragma once

#include "harness/rays/scene.h"

static struct severity_range parallel_range(enum precision precision, unsigned) {
    return (struct severity_range){2, precision_bits(precision)};
}

static const struct family parallel_family = {
    .id = FAMILY_parallel,
    .name = "parallel",
    .summary = "nearly along a plane, an axis or a cone's side, where a goes to 0",
    .severity = "1/angle",
    .needs = TRAIT_PARALLEL,
    .range = parallel_range,
};

INLINE void parallel_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
    layout->is_unbounded = true;
}

INLINE void parallel_aim(const struct shot *shot, const struct patch *patch) {
    vec along = vec_unit(patch->along);
    vec d = vec_step(along, power_of_two(-draw_severity(shot)),
                     vec_unit_across(draw_heading(shot), along));
    // A bounded shape ends before such a ray could reach its surface, unless it is aimed there.
    vec target = draw_target(shot, patch);
    if (is_bounded(shot)) {
        target = vec_select(is_one_in(shot, is_flat(shot) ? 1 : 2, 0), patch->point, target);
    }
    put_ray_through(shot, target, vec_unit(d), 4 * patch->size);
}
