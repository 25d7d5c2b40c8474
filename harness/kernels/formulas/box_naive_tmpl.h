// Kay and Kajiya's slabs as most code has them: each plane's offset times 1 / d, sorted by min and
// max. From inside it returns the exit.
// A ray in a face's plane gives 0 times infinity. What that NaN does depends on the axis and the
// face, through the order of min's and max's operands. Rounding can also lose an edge or a corner.
#pragma once

#include "harness/kernels/formulas/span_tmpl.h"

INLINE struct span sorted_slab(real lo, real hi, real o, real d) {
    real per_d = 1 / d;
    return span_between((lo - o) * per_d, (hi - o) * per_d);
}

INLINE struct hit box_naive(struct ray ray, const struct columns *shape) {
    vec3 lo = vec3_at(shape, 0);
    vec3 hi = vec3_at(shape, 3);
    struct span x = sorted_slab(lo.x, hi.x, ray.o.x, ray.d.x);
    struct span y = sorted_slab(lo.y, hi.y, ray.o.y, ray.d.y);
    struct span z = sorted_slab(lo.z, hi.z, ray.o.z, ray.d.z);
    return first_end_within(ray, overlap(overlap(x, y), z));
}

FORMULA(box_naive, .name = "naive", .shape = SHAPE_box, .is_default = true,
        .summary = "slabs with reciprocals, sorted by min and max");
