// A patch of any quadric in a box, from a point of it.
#pragma once

#include "harness/rays/scenes/box.h"
#include "harness/rays/scenes/quadric.h"

constexpr int BOX_COLUMN = 10;

// Half of the outline is the rim, and half the silhouette.
INLINE lane_mask is_at_rim(const struct shot *shot, const struct layout *layout) {
    return layout->at_edge | (layout->at_outline & (draw_choice(shot, CHOICE_PIECE) < 0.5));
}

// `face` is the outward normal of one of the box's faces, or zero to leave the point alone.
INLINE vec onto_face(struct box box, vec face, vec point) {
    vec on = box_point(box, face);
    return (vec){lanes_select(face.x != 0, on.x, point.x), lanes_select(face.y != 0, on.y, point.y),
                 lanes_select(face.z != 0, on.z, point.z)};
}

// One Newton step within that face, or in space.
INLINE vec step_to_surface(const struct polynomial *f, vec face, vec point) {
    vec gradient = gradient_at(f, point);
    gradient = vec_step(gradient, -vec_dot(gradient, face), face);
    return vec_step(point, -polynomial_at(f, point) / vec_dot(gradient, gradient), gradient);
}

// The directions in which the surface and the box's face lead away from the rim, under the surface.
struct rim {
    vec on_surface, on_face;
};

INLINE struct rim rim_at(vec normal, vec ring, vec face) {
    return (struct rim){vec_cross(ring, normal), vec_cross(face, ring)};
}

// Sets only the point and the directions there. The ring is square to `face`.
INLINE struct patch clipped_patch(const struct shot *shot, const struct layout *layout,
                                  const struct polynomial *f, vec point, vec face,
                                  lane_mask at_rim) {
    vec normal = vec_unit(gradient_at(f, point));
    vec ring = vec_unit(vec_cross(face, normal));
    struct rim rim = rim_at(normal, ring, face);
    vec short_way = vec_select(layout->is_exact, vec_scale(lanes_of(-1), face), rim.on_surface);
    return (struct patch){
        .point = point,
        .normal = normal,
        .tangent = vec_select(at_rim, draw_edge_tangent(shot, layout, ring, short_way, rim.on_face),
                              draw_tangent(shot, layout, ring, rim.on_surface)),
        .ring = ring,
    };
}
