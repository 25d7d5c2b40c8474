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

// About the mean of the points, which stand one after another, and `pad` beyond the furthest.
static inline struct bounds ball_around(const double *point, int count, double pad) {
    struct bounds ball = {};
    for (int i = 0; i < 3 * count; i++) {
        ball.centre[i % 3] += point[i] / count;
    }
    for (const double *p = point; p < point + 3 * count; p += 3) {
        const double out[] = {p[0] - ball.centre[0], p[1] - ball.centre[1], p[2] - ball.centre[2]};
        ball.radius = fmax(ball.radius, length_of(out) + fabs(pad));
    }
    return ball;
}
