// The method of Embree's robust mode. With the origin subtracted, the edge from p to q has the
// function ((p - q) x (p + q)).d. A hit needs all three of one sign, give or take one epsilon of
// their sum, and t comes from the plane. It takes a hit at t_min or t_max.
// A neighbour gets exactly the negative of an edge's function, so no ray slips through an edge. The
// edges that meet at a vertex round apart, and a ray can slip through there.
#pragma once

#include "harness/kernels/define_tmpl.h"

INLINE real plucker_edge(vec3 p, vec3 q, vec3 d) {
    return dot(cross(sub(p, q), add(p, q)), d);
}

// Two differences that are equal but for rounding. The one of smaller terms cancels less.
INLINE real smaller_difference(real plus, real minus, real other_plus, real other_minus) {
    return real_abs(minus) < real_abs(other_minus) ? plus - minus : other_plus - other_minus;
}

// u x v, which is also v x w for a triangle's three edges.
INLINE vec3 normal_of_edges(vec3 u, vec3 v, vec3 w) {
    return (vec3){smaller_difference(u.y * v.z, u.z * v.y, v.y * w.z, v.z * w.y),
                  smaller_difference(u.z * v.x, u.x * v.z, v.z * w.x, v.x * w.z),
                  smaller_difference(u.x * v.y, u.y * v.x, v.x * w.y, v.y * w.x)};
}

INLINE struct hit triangle_plucker(struct ray ray, const struct columns *shape) {
    vec3 a = sub(vec3_at(shape, 0), ray.o);
    vec3 b = sub(vec3_at(shape, 3), ray.o);
    vec3 c = sub(vec3_at(shape, 6), ray.o);
    real u = plucker_edge(c, a, ray.d);
    real v = plucker_edge(a, b, ray.d);
    real w = plucker_edge(b, c, ray.d);
    real slack = REAL_EPSILON * real_abs(u + v + w);
    int is_inside =
        (int)(real_min(real_min(u, v), w) >= -slack) | (real_max(real_max(u, v), w) <= slack);
    vec3 n = normal_of_edges(sub(c, a), sub(a, b), sub(b, c));
    real slope = dot(n, ray.d);
    IMPLIED_STEP(h, slope / 2);
    real depth = dot(a, n);
    IMPLIED_STEP(k, -depth);
    real t = STEP(t0, 1 / (2 * slope) * (2 * depth));
    return (struct hit){is_inside & (slope != 0) & (t >= ray.t_min) & (t <= ray.t_max), t};
}

FORMULA(triangle_plucker, .name = "plucker", .shape = SHAPE_triangle,
        .contract = {.closed_ends = true},
        .summary = "edge functions from Plucker coordinates, as in Embree's robust mode");
