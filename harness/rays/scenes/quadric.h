// A quadric is x^2 + stretch^2 y^2 + bend z^2 = size^2 in the layout's frame: an ellipsoid or a
// hyperboloid of one sheet, multiplied out. If it is pinned, its size is its radius of curvature.
#pragma once

#include "harness/rays/scenes/revolution.h"

// The symmetric matrix Q, the vector q and the constant of F(P) = P.Q P + q.P + q0.
struct polynomial {
    vec diagonal;
    vec mixed; // qxy, qyz, qxz
    vec linear;
    lanes constant;
};

// 2 Q v
INLINE vec twice_times(const struct polynomial *f, vec v) {
    return (vec){2 * f->diagonal.x * v.x + f->mixed.x * v.y + f->mixed.z * v.z,
                 f->mixed.x * v.x + 2 * f->diagonal.y * v.y + f->mixed.y * v.z,
                 f->mixed.z * v.x + f->mixed.y * v.y + 2 * f->diagonal.z * v.z};
}

INLINE lanes polynomial_at(const struct polynomial *f, vec point) {
    return vec_dot(point, vec_step(f->linear, lanes_of(0.5), twice_times(f, point))) + f->constant;
}

INLINE vec gradient_at(const struct polynomial *f, vec point) {
    return vec_add(twice_times(f, point), f->linear);
}

// The most that the gradient can change over a unit step.
INLINE lanes curvature_of(const struct polynomial *f) {
    return lanes_sqrt(4 * vec_dot(f->diagonal, f->diagonal) + 2 * vec_dot(f->mixed, f->mixed));
}

INLINE void add_square(struct polynomial *f, lanes weight, vec e) {
    f->diagonal = vec_step(f->diagonal, weight, (vec){e.x * e.x, e.y * e.y, e.z * e.z});
    f->mixed = vec_step(f->mixed, 2 * weight, (vec){e.x * e.y, e.y * e.z, e.x * e.z});
}

INLINE struct polynomial put_polynomial(const struct shot *shot, const struct layout *layout,
                                        lanes stretch, lanes bend, vec c) {
    struct polynomial f = {.constant = {}};
    add_square(&f, lanes_of(1), layout->frame.x);
    add_square(&f, stretch * stretch, layout->frame.y);
    add_square(&f, bend, layout->frame.z);
    f.diagonal = put_shape_vector(shot, 0, f.diagonal);
    f.mixed = put_shape_vector(shot, 3, f.mixed);
    vec slope_at_c = twice_times(&f, c);
    f.linear = put_shape_vector(shot, 6, vec_scale(lanes_of(-1), slope_at_c));
    f.constant = put_shape(shot, 9,
                           -vec_dot(c, vec_step(f.linear, lanes_of(0.5), slope_at_c)) -
                               layout->size * layout->size);
    return f;
}

// Newton's method, since rounding the coefficients moves the surface and pinning replaces it.
INLINE vec walk_to_surface(const struct polynomial *f, vec point, int steps) {
    for (int step = 0; step < steps; step++) {
        vec gradient = gradient_at(f, point);
        point = vec_step(point, -polynomial_at(f, point) / vec_dot(gradient, gradient), gradient);
    }
    return point;
}

INLINE void quadric_place(const struct shot *shot, const struct layout *layout,
                          struct patch *patch) {
    const struct frame *frame = &layout->frame;
    lanes stretch = 1 + 0.5 * draw_form(shot, layout, DRAW_FORM_FIRST);
    lanes form = draw_form(shot, layout, DRAW_FORM_SECOND);
    lanes lean =
        lanes_select(layout->is_exact | -layout->is_unbounded, -0.5 - 0.5 * form, 2 * form - 1);
    lanes bend = stretch * stretch * lean * lanes_abs(lean);
    vec c = vec_scale(layout->size, layout->centre);
    struct polynomial f = put_polynomial(shot, layout, stretch, bend, c);

    lanes height = draw_place(shot, layout, DRAW_SPOT) - 0.5;
    vec ring = vec_turn(turn_of(draw_place(shot, layout, DRAW_AROUND)), frame->x,
                        vec_scale(1 / stretch, frame->y));
    vec outward =
        vec_step(vec_scale(height, frame->z), lanes_sqrt(1 - bend * height * height), ring);
    bool is_users = shot->generator->pinned != 0;
    vec point = walk_to_surface(&f, vec_step(c, layout->size, outward), is_users ? 100 : 2);
    vec gradient = gradient_at(&f, point);
    vec normal = vec_unit(gradient);
    vec tangent = vec_unit(vec_cross(frame->z, normal));
    *patch = (struct patch){
        .point = point,
        .normal = normal,
        .tangent = draw_tangent(shot, layout, tangent, vec_cross(normal, tangent)),
        .ring = tangent,
        .middle = c,
        .along = vec_step(frame->z, lean, frame->y),
        .piercing = vec_step(frame->z, stretch * lean, frame->x),
        .centre = c,
        .size = layout->size,
    };
    if (is_users) {
        lanes curvature = curvature_of(&f);
        patch->size = lanes_select(curvature > 0, vec_length(gradient) / curvature, layout->size);
        patch->middle = patch->centre = vec_step(point, -patch->size, normal);
    }
}

static const struct scene quadric_scene = {.traits = TRAIT_PARALLEL | TRAIT_EXPANDED,
                                           .collapse_count = 6};
