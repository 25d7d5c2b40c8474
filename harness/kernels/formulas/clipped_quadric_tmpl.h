// The quadric's roots, each kept if its point is in the box.
// naive takes the school formula. It loses the outline with distance, and divides by zero where
// a = 0. stable first moves the origin along the ray to the box, and takes q / a and k / q there,
// so it holds up with distance. In both, k cancels when the shape is far from the world's origin.
#pragma once

#include "harness/kernels/formulas/polynomial_tmpl.h"
#include "harness/kernels/formulas/span_tmpl.h"

constexpr int BOX_COLUMN = 10;

INLINE int is_in_box(vec3 p, const struct columns *shape) {
    vec3 lo = vec3_at(shape, BOX_COLUMN);
    vec3 hi = vec3_at(shape, BOX_COLUMN + 3);
    return (p.x >= lo.x) & (p.y >= lo.y) & (p.z >= lo.z) & (p.x <= hi.x) & (p.y <= hi.y) &
           (p.z <= hi.z);
}

// The roots are measured from `start`, the ray's point at t = shift.
INLINE struct hit first_in_box(struct ray ray, const struct columns *shape, vec3 start, real shift,
                               struct span roots) {
    real near = STEP(t0, shift + roots.near);
    real far = STEP(t1, shift + roots.far);
    int takes_near = is_in_box(add(start, scale(roots.near, ray.d)), shape) & is_within(ray, near);
    int takes_far = is_in_box(add(start, scale(roots.far, ray.d)), shape) & is_within(ray, far);
    return (struct hit){takes_near | takes_far, takes_near ? near : far};
}

INLINE struct hit clipped_quadric_naive(struct ray ray, const struct columns *shape) {
    struct quadratic f = named(polynomial_along(ray.o, ray.d, shape));
    real s = STEP(s, real_sqrt(discriminant(f)));
    return first_in_box(ray, shape, ray.o, 0, span_between((-f.h - s) / f.a, (-f.h + s) / f.a));
}

INLINE struct hit clipped_quadric_stable(struct ray ray, const struct columns *shape) {
    struct span box = box_span(ray, shape, BOX_COLUMN);
    real shift = real_min(real_max(box.near, 0), box.far);
    vec3 start = fused_step(ray.o, shift, ray.d);
    // Moving the origin along the ray changes h and k, but not a or D.
    struct quadratic moved = polynomial_along(start, ray.d, shape);
    IMPLIED_STEP(a, moved.a);
    struct two_roots roots = roots_by_q(moved, STEP(s, real_sqrt(discriminant(moved))));
    return first_in_box(ray, shape, start, shift,
                        span_between(moved.a == 0 ? roots.by_q : roots.by_a, roots.by_q));
}

FORMULA(clipped_quadric_naive, .name = "naive", .shape = SHAPE_clipped_quadric, .is_default = true,
        .summary = "the school formula, then each root's point against the box");
FORMULA(clipped_quadric_stable, .name = "stable", .shape = SHAPE_clipped_quadric,
        .is_default = true, .summary = "q/a and k/q, solved from where the ray meets the box");
