#pragma once

#include "harness/rays/scene.h"

static struct severity_range behind_range(enum precision, unsigned) {
    return (struct severity_range){-8, 8};
}

static const struct family behind_family = {
    .id = FAMILY_behind,
    .name = "behind",
    .summary = "from outside, with the shape behind the origin or abreast of it",
    .severity = "size/altitude",
    .range = behind_range,
};

INLINE void behind_lay_out(const struct shot *shot, struct layout *layout) {
    draw_layout(shot, layout);
}

// Any way that climbs, and never so slowly that rounding could turn it.
INLINE void leave_flat(const struct shot *shot, const struct patch *patch, lanes altitude) {
    vec heading = draw_heading(shot);
    lanes rise = vec_dot(heading, patch->normal);
    vec d = vec_unit(vec_step(heading, lanes_abs(rise) - rise + 0x1p-6, patch->normal));
    lanes least = rounding_reach(shot, patch) / vec_dot(d, patch->normal);
    // A quarter of the lines pass beside a shape that has a rim.
    vec target = patch->point;
    if (is_bounded(shot)) {
        lanes aside = lanes_where(draw(shot, DRAW_AIM) > 0.75, 2 * patch->size);
        target = vec_step(target, aside, patch->tangent);
    }
    put_ray_through(shot, target, d, -lanes_max(altitude * patch->size, least));
}

// The ray keeps to the plane of the patch's ring, where the inside is convex, and climbs from the
// tangent. So not even a cone or a saddle has a crossing ahead.
INLINE void leave_curved(const struct shot *shot, const struct patch *patch, lanes altitude) {
    vec outward = vec_sub(patch->point, patch->middle);
    altitude = lanes_max(altitude, rounding_reach(shot, patch) / vec_dot(outward, patch->normal));
    put_origin(shot, vec_step(patch->point, altitude, outward));

    // Three lines in four pass within 1.2 sizes of the middle. The rest turn until it is abreast.
    lanes aside = draw_between(shot, DRAW_AIM, -1.2, 1.2) / (1 + altitude);
    lanes abreast = draw_side(shot) * power_of_two(draw_between(shot, DRAW_HEADING_ANGLE, 0, 8));
    aside = lanes_select(draw(shot, DRAW_HEADING_HEIGHT) < 0.75, aside, abreast);
    put_direction(shot, vec_unit(vec_step(vec_unit(outward), aside, patch->ring)));
}

INLINE void behind_aim(const struct shot *shot, const struct patch *patch) {
    lanes altitude = power_of_two(-draw_severity(shot));
    if (is_flat(shot)) {
        leave_flat(shot, patch, altitude);
    } else {
        leave_curved(shot, patch, altitude);
    }
}
