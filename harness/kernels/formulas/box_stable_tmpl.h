// Slabs by division, and by comparison where a component of d is zero, so that no NaN arises. From
// inside it returns the exit.
// Each t is rounded twice, so a ray within two roundings of an edge can go either way.
#pragma once

#include "harness/kernels/formulas/span_tmpl.h"

INLINE struct hit box_stable(struct ray ray, const struct columns *shape) {
    return first_end_within(ray, box_span(ray, shape, 0));
}

FORMULA(box_stable, .name = "stable", .shape = SHAPE_box, .is_default = true,
        .summary = "slabs by division, right for zeros in d");
