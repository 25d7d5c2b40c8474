// An ellipsoid's size is its longest semi-axis. Unless it is squashed, the shortest is 1/4 of that.
#pragma once

#include "harness/rays/scene.h"

// A matrix, by rows or by columns as its user says.
struct matrix {
    vec x, y, z;
};

INLINE vec combine(struct matrix m, vec v) {
    return vec_step(vec_step(vec_scale(v.x, m.x), v.y, m.y), v.z, m.z);
}

INLINE void ellipsoid_place(const struct shot *shot, const struct layout *layout,
                            struct patch *patch) {
    lanes inverse_size =
        1 / lanes_select(layout->is_exact, lanes_binade(layout->size), layout->size);
    lanes middle_ratio = power_of_two(layout->squash * draw_form(shot, layout, DRAW_FORM_FIRST));
    struct matrix rows = {
        put_shape_vector(shot, 3, vec_scale(inverse_size, layout->frame.x)),
        put_shape_vector(shot, 6, vec_scale(inverse_size * middle_ratio, layout->frame.y)),
        put_shape_vector(shot, 9,
                         vec_scale(inverse_size * power_of_two(layout->squash), layout->frame.z)),
    };
    lanes inverse_determinant = 1 / vec_dot(rows.x, vec_cross(rows.y, rows.z));
    struct matrix axes = {
        vec_scale(inverse_determinant, vec_cross(rows.y, rows.z)),
        vec_scale(inverse_determinant, vec_cross(rows.z, rows.x)),
        vec_scale(inverse_determinant, vec_cross(rows.x, rows.y)),
    };
    lanes size = lanes_sqrt(lanes_max(lanes_max(vec_dot(axes.x, axes.x), vec_dot(axes.y, axes.y)),
                                      vec_dot(axes.z, axes.z)));
    vec c = put_shape_vector(shot, 0, vec_scale(size, layout->centre));

    // A point and a tangent of the unit sphere, carried out to the world.
    vec local =
        unit_vector_of(draw_place(shot, layout, DRAW_SPOT), draw_place(shot, layout, DRAW_AROUND));
    vec east = {-local.y, local.x, lanes_of(0)};
    vec north = vec_cross(local, east);
    vec tangent = vec_turn(rough_turn(draw_place(shot, layout, DRAW_TURN)), east, north);
    *patch = (struct patch){
        .point = vec_add(c, combine(axes, local)),
        .normal = vec_unit(combine(rows, local)),
        .tangent = vec_unit(combine(axes, tangent)),
        .middle = c,
        .along = combine(axes, north),
        .centre = c,
        .size = size,
    };
    patch->ring = patch->tangent;
}

static const struct scene ellipsoid_scene = {
    .traits = TRAIT_SQUASHABLE, .collapse_first = 6, .collapse_count = 3};
