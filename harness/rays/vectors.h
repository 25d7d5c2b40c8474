// Moves vectors between columns, plain arrays and lanes.
#pragma once

#include "harness/rays/space.h"
#include "reference/cases.h"

struct vectors {
    alignas(64) double axis[3][STRIDE];
};

// From three columns that stand side by side, of which `x` is a cell of the first.
INLINE vec vec_load(const double *x) {
    return (vec){lanes_load(x), lanes_load(x + STRIDE), lanes_load(x + 2 * STRIDE)};
}

INLINE void vec_store(double *x, vec v) {
    lanes_store(x, v.x);
    lanes_store(x + STRIDE, v.y);
    lanes_store(x + 2 * STRIDE, v.z);
}

// The same in every lane.
INLINE vec vec_of(const double v[3]) {
    return (vec){lanes_of(v[0]), lanes_of(v[1]), lanes_of(v[2])};
}

INLINE lanes vec_largest(vec v) {
    return lanes_max(lanes_max(lanes_abs(v.x), lanes_abs(v.y)), lanes_abs(v.z));
}

// As vec_unit, for a vector whose square may overflow or underflow.
INLINE vec vec_unit_of_any(vec v) {
    return vec_unit(vec_divide(v, vec_largest(v)));
}

INLINE lanes vec_length_of_any(vec v) {
    lanes largest = vec_largest(v);
    return lanes_where(largest > 0, largest * vec_length(vec_divide(v, largest)));
}

INLINE vec vec_min(vec u, vec v) {
    return (vec){lanes_min(u.x, v.x), lanes_min(u.y, v.y), lanes_min(u.z, v.z)};
}

INLINE vec vec_max(vec u, vec v) {
    return (vec){lanes_max(u.x, v.x), lanes_max(u.y, v.y), lanes_max(u.z, v.z)};
}

// The axis that is nearest to a direction.
INLINE vec nearest_axis(vec v) {
    lane_mask is_x = lanes_abs(v.x) == vec_largest(v);
    lane_mask is_y = (lanes_abs(v.y) == vec_largest(v)) & ~is_x;
    return vec_unit(
        (vec){lanes_where(is_x, v.x), lanes_where(is_y, v.y), lanes_where(~(is_x | is_y), v.z)});
}
