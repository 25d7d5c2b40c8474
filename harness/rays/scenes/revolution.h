// What cylinders, cones and paraboloids share: c, u, and a profile turned about u.
#pragma once

#include "harness/rays/scene.h"

struct revolution {
    vec c;
    vec axis, outward; // unit
    lanes u_length;
    lanes size;
};

// The point of the profile at which the patch lies, and the profile's direction there.
struct profile {
    lanes radius, height;
    lanes radius_step, height_step;
};

INLINE struct revolution put_revolution(const struct shot *shot, const struct layout *layout,
                                        lanes size) {
    vec u = put_axis(shot, layout, 3, layout->frame.z);
    vec axis = vec_unit(u);
    return (struct revolution){
        .c = put_shape_vector(shot, 0, vec_scale(size, layout->centre)),
        .axis = axis,
        .outward = vec_unit_across(layout->frame.x, axis),
        .u_length = vec_length(u),
        .size = size,
    };
}

// A tangent within 60 degrees of the ring's, so that a ray along it comes from outside the shape.
INLINE vec draw_tangent(const struct shot *shot, const struct layout *layout, vec ring,
                        vec meridian) {
    return vec_turn(turn_of((1 + draw_place(shot, layout, DRAW_TURN)) / 3), ring, meridian);
}

INLINE struct patch revolution_patch(const struct shot *shot, const struct layout *layout,
                                     struct revolution shape, struct profile profile) {
    vec middle = vec_step(shape.c, profile.height, shape.axis);
    vec ring = vec_cross(shape.axis, shape.outward);
    vec along =
        vec_step(vec_scale(profile.height_step, shape.axis), profile.radius_step, shape.outward);
    vec meridian = vec_unit(along);
    return (struct patch){
        .point = vec_step(middle, profile.radius, shape.outward),
        .normal = vec_cross(ring, meridian),
        .tangent = draw_tangent(shot, layout, ring, meridian),
        .ring = ring,
        .middle = middle,
        .along = along,
        .centre = shape.c,
        .size = shape.size,
    };
}
