#pragma once

#include "harness/rays/scene.h"

static struct severity_range surface_range(enum precision, unsigned) {
    return (struct severity_range){0, 8};
}

static const struct family surface_family = {
    .id = FAMILY_surface,
    .name = "surface",
    .summary = "origins rounded onto the surface, as a bounce leaves them",
    .severity = "1/cosine to the normal",
    .is_core = true,
    .range = surface_range,
};

INLINE void surface_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
}

INLINE void surface_aim(const struct shot *shot, const struct patch *patch) {
    lanes cosine = draw_side(shot) * power_of_two(-draw_severity(shot));
    put_origin_near_surface(shot, patch, (vec){.x = {}});
    put_direction(shot, vec_turn((struct turn){cosine, lanes_sqrt(1 - cosine * cosine)},
                                 patch->normal, patch->tangent));
}
