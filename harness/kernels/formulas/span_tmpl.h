// The stretch of a line that lies in a convex solid.
#pragma once

#include "harness/kernels/define_tmpl.h"

struct span {
    real near, far; // empty unless near <= far
};

constexpr real ENDLESS = (real)INFINITY;

INLINE struct span span_between(real one, real other) {
    return (struct span){real_min(one, other), real_max(one, other)};
}

INLINE struct span all_or_none(int is_all) {
    return (struct span){is_all ? -ENDLESS : ENDLESS, is_all ? ENDLESS : -ENDLESS};
}

INLINE struct span span_if(int condition, struct span x, struct span y) {
    return (struct span){condition ? x.near : y.near, condition ? x.far : y.far};
}

// A NaN in x is passed over, and one in y is kept.
INLINE struct span overlap(struct span x, struct span y) {
    return (struct span){real_max(x.near, y.near), real_min(x.far, y.far)};
}

// Where t rate lies from `low` to `high`, for a rate that may be zero of either sign.
INLINE struct span slab(real low, real high, real rate) {
    return span_if(rate == 0, all_or_none((low <= 0) & (high >= 0)),
                   span_between(low / rate, high / rate));
}

// Of the box whose corners start at this column.
INLINE struct span box_span(struct ray ray, const struct columns *shape, int column) {
    vec3 low = sub(vec3_at(shape, column), ray.o);
    vec3 high = sub(vec3_at(shape, column + 3), ray.o);
    return overlap(overlap(slab(low.x, high.x, ray.d.x), slab(low.y, high.y, ray.d.y)),
                   slab(low.z, high.z, ray.d.z));
}

INLINE struct hit first_end_within(struct ray ray, struct span span) {
    struct hit hit = first_within(ray, span.near, span.far);
    hit.is_hit &= span.near <= span.far;
    return hit;
}
