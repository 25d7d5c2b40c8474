#pragma once

#include "harness/rays/scene.h"

static struct severity_range grazing_range(enum precision precision, unsigned) {
    return (struct severity_range){1, precision_bits(precision)};
}

static const struct family grazing_family = {
    .id = FAMILY_grazing,
    .name = "grazing",
    .summary = "both sides of the outline, down to the last bit; a plane's horizon",
    .severity = "size/gap",
    .is_core = true,
    .range = grazing_range,
};

// One ray in eight goes into the shape beside an edge, where it may slip between two pieces.
INLINE lane_mask goes_in_at_edge(const struct shot *shot) {
    return is_bounded(shot) && !is_flat(shot) ? is_one_in(shot, 8, 0) : (lane_mask){};
}

INLINE void grazing_lay_out(const struct shot *shot, struct layout *layout) {
    draw_outline_layout(shot, layout);
    layout->at_edge = goes_in_at_edge(shot);
}

INLINE void grazing_aim(const struct shot *shot, const struct patch *patch) {
    lanes gap = draw_side(shot) * power_of_two(-draw_severity(shot));
    if (is_plane(shot)) {
        put_origin(shot, vec_step(patch->point, patch->size, patch->normal));
        put_direction(shot, vec_unit(vec_step(patch->tangent, gap, patch->normal)));
    } else {
        // The gap is a share of the way to the middle, so a negative one is always a hit.
        vec outward = vec_sub(patch->point, patch->middle);
        vec d = patch->tangent;
        if (is_bounded(shot) && !is_flat(shot)) {
            vec in =
                vec_unit(vec_step(draw_heading(shot), -2 / vec_length_of_any(outward), outward));
            d = vec_select(goes_in_at_edge(shot), in, d);
            outward = vec_select(goes_in_at_edge(shot),
                                 vec_scale(patch->size, vec_cross(patch->ring, in)), outward);
        }
        put_ray_through(shot, vec_step(patch->point, gap, outward), d,
                        draw_near_distance(shot) * patch->size);
    }
}
