// watertight's edge functions in the working precision alone: a zero counts for both neighbours.
// They are divided by their sum before they weigh the vertices' depths, so t stays within the
// triangle's extent, and nothing grows past a square of lengths.
// It must not be contracted into FMAs. t cancels when the origin is close to the triangle.
#pragma once

#include "harness/kernels/formulas/shear_tmpl.h"

INLINE struct hit triangle_stable(struct ray ray, const struct columns *shape) {
    struct sheared triangle = shear(ray, shape);
    vec3 edges = edge_functions(triangle);
    real det = edge_sum(triangle, edges);
    vec3 weights = {edges.x / det, edges.y / det, edges.z / det};
    real t = STEP(t0, dot(weights, triangle.z) / triangle.dz);
    return (struct hit){are_of_one_sign(edges) & is_within(ray, t), t};
}

FORMULA(triangle_stable, .name = "stable", .shape = SHAPE_triangle, .is_default = true,
        .summary = "Woop's shear with no doubles, and t as a mean of the vertices' depths");
