// D = a (r + |l|) (r - |l|), then q / a and k / q, all in interval arithmetic, and a miss when
// unsure: the method of pbrt-v4. It starts from the error that pbrt allows for moving a ray into a
// shape's own space, and its products by 2, 4 and 1/2 step outward like any other.
// It gives up the hits that it cannot prove: near the silhouette, from afar, and near the origin.
#pragma once

#include "harness/kernels/formulas/interval_tmpl.h"

struct box {
    struct interval x, y, z;
};

// x - y, give or take three roundings of |x| + |y|.
INLINE struct interval translated(real x, real y) {
    const real three_roundings = 3 * (REAL_EPSILON / 2) / (1 - 3 * (REAL_EPSILON / 2));
    real error = three_roundings * (real_abs(x) + real_abs(y));
    return either(error == 0, exactly(x - y), outward(x - y - error, x - y + error));
}

INLINE struct box box_translated(vec3 u, vec3 v) {
    return (struct box){translated(u.x, v.x), translated(u.y, v.y), translated(u.z, v.z)};
}

INLINE struct box box_minus(struct box u, struct box v) {
    return (struct box){minus(u.x, v.x), minus(u.y, v.y), minus(u.z, v.z)};
}

INLINE struct box box_times(struct interval s, struct box v) {
    return (struct box){times(s, v.x), times(s, v.y), times(s, v.z)};
}

INLINE struct interval box_dot(struct box u, struct box v) {
    return plus(plus(times(u.x, v.x), times(u.y, v.y)), times(u.z, v.z));
}

INLINE struct interval box_squared(struct box v) {
    return plus(plus(squared(v.x), squared(v.y)), squared(v.z));
}

INLINE vec3 box_midpoint(struct box v) {
    return (vec3){midpoint(v.x), midpoint(v.y), midpoint(v.z)};
}

INLINE struct hit sphere_interval(struct ray ray, const struct columns *shape) {
    struct box f = box_translated(ray.o, vec3_at(shape, 0));
    struct box d = box_translated(ray.d, (vec3){});
    struct interval r = exactly(shape->at[3]);
    struct interval a = box_squared(d);
    struct interval b = multiple(2, box_dot(f, d));
    struct interval k = minus(box_squared(f), squared(r));
    struct box l = box_minus(f, box_times(over(b, multiple(2, a)), d));
    struct interval length = square_root(box_squared(l));
    struct interval four_d = times(times(multiple(4, a), plus(r, length)), minus(r, length));
    struct interval root = square_root(four_d);
    struct interval q = multiple((real)0.5, minus(either(midpoint(b) < 0, root, negated(root)), b));
    struct interval by_a = over(q, a);
    struct interval by_q = over(k, q);
    struct interval lower = either(by_a.lo > by_q.lo, by_q, by_a);
    struct interval upper = either(by_a.lo > by_q.lo, by_a, by_q);

    (void)VECTOR_STEP(f, box_midpoint(f));
    IMPLIED_STEP(a, midpoint(a));
    IMPLIED_STEP(h, midpoint(b) / 2);
    IMPLIED_STEP(k, midpoint(k));
    (void)VECTOR_STEP(l, box_midpoint(l));
    IMPLIED_STEP(D, midpoint(four_d) / 4);
    IMPLIED_STEP(s, midpoint(root) / 2);
    IMPLIED_STEP(q, midpoint(q));
    IMPLIED_STEP(t0, midpoint(lower));
    IMPLIED_STEP(t1, midpoint(upper));

    struct interval t = either(lower.lo > ray.t_min, lower, upper);
    int is_before_end = (lower.hi <= ray.t_max) & (t.hi < ray.t_max);
    return (struct hit){(four_d.lo >= 0) & is_before_end & (t.lo > ray.t_min), midpoint(t)};
}

FORMULA(sphere_interval, .name = "interval", .shape = SHAPE_sphere,
        .summary = "stable roots in interval arithmetic, and a miss when unsure");
