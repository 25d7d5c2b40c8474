// What the shapes' bounds are written with.
#pragma once

#include "reference/shape.h"

#include <math.h>

// How far an endless shape's bounds reach, in its own size, or in units if it has none.
constexpr double ENDLESS_REACH = 2.4;

static inline struct bounds ball_at(const double centre[3], double radius) {
    return (struct bounds){{centre[0], centre[1], centre[2]}, radius};
}

static inline double length_of(const double v[3]) {
    return hypot(hypot(v[0], v[1]), v[2]);
}
