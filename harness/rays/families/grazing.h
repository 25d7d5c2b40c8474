#pragma once

#include "harness/rays/scene.h"

static struct severity_range grazing_range(enum precision precision, unsigned) {
    return (struct severity_range){1, precision_bits(precision)};
}

static const struct family grazing_family = {
    .id = FAMILY_grazing,
    .name = "grazing",
    .summary = "both sides of the silhouette, down to the last bit; a plane's horizon",
    .severity = "size/gap",
    .is_core = true,
    .range = grazing_range,
};

INLINE void grazing_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
}

INLINE void grazing_aim(const struct shot *shot, const struct patch *patch) {
    lanes gap = draw_side(shot) * power_of_two(-draw_severity(shot));
    if (is_flat(shot)) {
        put_origin(shot, vec_step(patch->point, patch->size, patch->normal));
        put_direction(shot, vec_unit(vec_step(patch->tangent, gap, patch->normal)));
    } else {
        // The gap is a share of the way to the middle, so a negative one is always a hit.
        vec outward = vec_sub(patch->point, patch->middle);
        put_ray_through(shot, vec_step(patch->point, gap, outward), patch->tangent,
                        draw_near_distance(shot) * patch->size);
    }
}
