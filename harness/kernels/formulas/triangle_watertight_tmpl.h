// Woop, Benthin and Wald (2013): edge functions of the sheared triangle, done again in doubles if
// one of them is zero, which in f64 changes nothing. It takes a hit at t_min or t_max. The paper
// has zero for t_min.
// No ray slips between neighbours unless a product underflows or is contracted into an FMA. A
// single triangle's outline still moves by the rounding of the shear, and t det, a cube of lengths,
// leaves the range early.
#pragma once

#include "harness/kernels/formulas/shear_tmpl.h"

INLINE struct hit hit_from_edges(struct ray ray, struct sheared triangle, vec3 edges) {
    real det = edge_sum(triangle, edges);
    real t_det = dot(edges, scale(1 / triangle.dz, triangle.z));
    real size = real_abs(det);
    real t_size = det < 0 ? -t_det : t_det;
    int is_in_range = (t_size >= ray.t_min * size) & (t_size <= ray.t_max * size);
    return (struct hit){are_of_one_sign(edges) & (det != 0) & is_in_range,
                        STEP(t0, t_det * (1 / det))};
}

INLINE int has_zero(vec3 v) {
    return (v.x == 0) | (v.y == 0) | (v.z == 0);
}

INLINE real wide_difference(real p, real q, real r, real s) {
    return (real)((double)p * (double)q - (double)r * (double)s);
}

INLINE vec3 wide_cross(vec3 u, vec3 v) {
    return (vec3){wide_difference(u.y, v.z, u.z, v.y), wide_difference(u.z, v.x, u.x, v.z),
                  wide_difference(u.x, v.y, u.y, v.x)};
}

INLINE struct hit triangle_without_fallback(struct ray ray, const struct columns *shape) {
    struct sheared triangle = shear(ray, shape);
    vec3 edges = edge_functions(triangle);
    struct hit hit = hit_from_edges(ray, triangle, edges);
    return (struct hit){has_zero(edges) ? HIT_UNSURE : hit.is_hit, hit.t};
}

INLINE struct hit triangle_watertight(struct ray ray, const struct columns *shape) {
    struct sheared triangle = shear(ray, shape);
    vec3 edges = edge_functions(triangle);
    return hit_from_edges(ray, triangle,
                          has_zero(edges) ? wide_cross(triangle.y, triangle.x) : edges);
}

FILTERED_FORMULA(triangle_watertight, triangle_without_fallback, .name = "watertight",
                 .shape = SHAPE_triangle, .contract = {.closed_ends = true},
                 .summary = "Woop, Benthin and Wald: a shear, with a fallback to doubles");
