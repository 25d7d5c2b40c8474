// Each bounded shape about the layout's centre, with a patch of the ball that holds it.
#pragma once

#include "harness/rays/scenes/quadric.h"

INLINE struct patch patch_of_ball(const struct layout *layout) {
    vec c = vec_scale(layout->size, layout->centre);
    return (struct patch){.point = vec_step(c, layout->size, layout->frame.x),
                          .normal = layout->frame.x,
                          .tangent = layout->frame.y,
                          .ring = layout->frame.y,
                          .middle = c,
                          .along = layout->frame.z,
                          .centre = c,
                          .size = layout->size};
}

INLINE void put_point(const struct shot *shot, int column, const struct patch *patch, double reach,
                      vec way) {
    put_shape_vector(shot, column, vec_step(patch->centre, reach * patch->size, way));
}

INLINE void put_corners(const struct shot *shot, int column, const struct patch *patch) {
    put_point(shot, column, patch, -0.75, (vec){lanes_of(1), lanes_of(1), lanes_of(1)});
    put_point(shot, column + 3, patch, 0.75, (vec){lanes_of(1), lanes_of(1), lanes_of(1)});
}

INLINE void put_ends(const struct shot *shot, const struct patch *patch) {
    put_point(shot, 0, patch, -1, patch->along);
    put_point(shot, 3, patch, 1, patch->along);
    put_shape(shot, 6, patch->size);
}

INLINE void triangle_place(const struct shot *shot, const struct layout *layout,
                           struct patch *patch) {
    *patch = patch_of_ball(layout);
    put_point(shot, 0, patch, 2, patch->along);
    put_point(shot, 3, patch, -2, patch->along);
    put_point(shot, 6, patch, 2, vec_add(patch->normal, patch->tangent));
}

static const struct scene triangle_scene = {};

INLINE void box_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    *patch = patch_of_ball(layout);
    put_corners(shot, 0, patch);
}

static const struct scene box_scene = {};

INLINE void disc_place(const struct shot *shot, const struct layout *layout, struct patch *patch) {
    *patch = patch_of_ball(layout);
    put_point(shot, 0, patch, 0.5, patch->normal);
    put_shape_vector(shot, 3, vec_add(patch->normal, patch->tangent));
    put_shape(shot, 6, patch->size);
}

static const struct scene disc_scene = {};

INLINE void capsule_place(const struct shot *shot, const struct layout *layout,
                          struct patch *patch) {
    *patch = patch_of_ball(layout);
    put_ends(shot, patch);
}

static const struct scene capsule_scene = {};

INLINE void capped_cylinder_place(const struct shot *shot, const struct layout *layout,
                                  struct patch *patch) {
    *patch = patch_of_ball(layout);
    put_ends(shot, patch);
}

static const struct scene capped_cylinder_scene = {};

INLINE void capped_cone_place(const struct shot *shot, const struct layout *layout,
                              struct patch *patch) {
    *patch = patch_of_ball(layout);
    put_ends(shot, patch);
    put_shape(shot, 7, 0.5 * patch->size);
}

static const struct scene capped_cone_scene = {};

INLINE void clipped_quadric_place(const struct shot *shot, const struct layout *layout,
                                  struct patch *patch) {
    quadric_place(shot, layout, patch);
    put_corners(shot, 10, patch);
}

static const struct scene clipped_quadric_scene = {};
