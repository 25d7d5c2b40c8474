// naive takes the quadric's school roots, and keeps those whose point is in the box. It loses the
// outline with distance, and divides by zero where a = 0.
// stable first moves the origin along the ray to the box, solves there with q / a and k / q, and
// keeps the roots in the box's span. It holds up with distance. In both, k cancels when the shape
// is far from the world's origin.
#pragma once

#include "harness/kernels/formulas/polynomial_tmpl.h"
#include "harness/kernels/formulas/span_tmpl.h"

constexpr int BOX_COLUMN = 10;

INLINE struct hit first_kept(struct ray ray, struct span roots, int keeps_near, int keeps_far) {
    int takes_near = keeps_near & is_within(ray, roots.near);
    return (struct hit){takes_near | (keeps_far & is_within(ray, roots.far)),
                        takes_near ? roots.near : roots.far};
}

INLINE struct span named_roots(real one, real other) {
    struct span roots = span_between(one, other);
    IMPLIED_STEP(t0, roots.near);
    IMPLIED_STEP(t1, roots.far);
    return roots;
}

INLINE int is_in_box(struct ray ray, real t, const struct columns *shape) {
    vec3 p = add(ray.o, scale(t, ray.d));
    vec3 lo = vec3_at(shape, BOX_COLUMN);
    vec3 hi = vec3_at(shape, BOX_COLUMN + 3);
    return (p.x >= lo.x) & (p.y >= lo.y) & (p.z >= lo.z) & (p.x <= hi.x) & (p.y <= hi.y) &
           (p.z <= hi.z);
}

INLINE struct hit clipped_quadric_naive(struct ray ray, const struct columns *shape) {
    struct quadratic f = named(polynomial_along(ray.o, ray.d, shape));
    real s = STEP(s, real_sqrt(discriminant(f)));
    struct span roots = named_roots((-f.h - s) / f.a, (-f.h + s) / f.a);
    return first_kept(ray, roots, is_in_box(ray, roots.near, shape),
                      is_in_box(ray, roots.far, shape));
}

INLINE int is_in_span(struct span span, real t) {
    return (t >= span.near) & (t <= span.far);
}

INLINE struct hit clipped_quadric_stable(struct ray ray, const struct columns *shape) {
    struct span box = box_span(ray, shape, BOX_COLUMN);
    real shift = real_min(real_max(box.near, 0), box.far);
    // Moving the origin along the ray changes h and k, but not a or D.
    struct quadratic moved = polynomial_along(fused_step(ray.o, shift, ray.d), ray.d, shape);
    IMPLIED_STEP(a, moved.a);
    struct two_roots found = roots_by_q(moved, STEP(s, real_sqrt(discriminant(moved))));
    struct span roots =
        named_roots(shift + (moved.a == 0 ? found.by_q : found.by_a), shift + found.by_q);
    return first_kept(ray, roots, is_in_span(box, roots.near), is_in_span(box, roots.far));
}

FORMULA(clipped_quadric_naive, .name = "naive", .shape = SHAPE_clipped_quadric, .is_default = true,
        .summary = "the school formula, then each root's point against the box");
FORMULA(clipped_quadric_stable, .name = "stable", .shape = SHAPE_clipped_quadric,
        .is_default = true, .summary = "q/a and k/q, solved from where the ray meets the box");
