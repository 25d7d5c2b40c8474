// A hierarchy's box test, after Ize (2013): the sign of 1 / d picks each slab's near plane, a NaN
// is passed over, and the far bound is widened. It says only whether the ray meets the solid box.
// Each bound is rounded three times, so the factor is 1 + 2 gamma(3), as in pbrt. A negative far
// bound, which those sources never have, is moved toward zero by as much.
// It gives false hits next to edges, and no false miss unless 1 / d, an offset or their product
// overflows or underflows.
#pragma once

#include "harness/kernels/formulas/span_tmpl.h"

INLINE struct span signed_slab(real lo, real hi, real o, real d) {
    real per_d = 1 / d;
    return (struct span){((per_d < 0 ? hi : lo) - o) * per_d, ((per_d < 0 ? lo : hi) - o) * per_d};
}

INLINE struct hit box_conservative(struct ray ray, const struct columns *shape) {
    vec3 lo = vec3_at(shape, 0);
    vec3 hi = vec3_at(shape, 3);
    struct span span = {ray.t_min, ray.t_max};
    span = overlap(signed_slab(lo.x, hi.x, ray.o.x, ray.d.x), span);
    span = overlap(signed_slab(lo.y, hi.y, ray.o.y, ray.d.y), span);
    span = overlap(signed_slab(lo.z, hi.z, ray.o.z, ray.d.z), span);
    real widening = span.far < 0 ? 1 - 3 * REAL_EPSILON : 1 + 3 * REAL_EPSILON;
    return (struct hit){span.near <= span.far * widening, span.near};
}

FORMULA(box_conservative, .name = "conservative", .shape = SHAPE_box,
        .contract = {.faces = FACES_SOLID, .closed_ends = true, .judges_only_hit = true},
        .summary = "Ize's widened far bound: false hits, but no false miss");
