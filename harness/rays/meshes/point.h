// Points and vectors in binary64, one at a time.
#pragma once

#include <math.h>

struct point {
    double at[3];
};

static inline struct point point_sub(struct point p, struct point q) {
    return (struct point){{p.at[0] - q.at[0], p.at[1] - q.at[1], p.at[2] - q.at[2]}};
}

// p + s v
static inline struct point point_step(struct point p, double s, struct point v) {
    return (struct point){{p.at[0] + s * v.at[0], p.at[1] + s * v.at[1], p.at[2] + s * v.at[2]}};
}

static inline double point_dot(struct point p, struct point q) {
    return p.at[0] * q.at[0] + p.at[1] * q.at[1] + p.at[2] * q.at[2];
}

static inline struct point point_cross(struct point p, struct point q) {
    return (struct point){{p.at[1] * q.at[2] - p.at[2] * q.at[1],
                           p.at[2] * q.at[0] - p.at[0] * q.at[2],
                           p.at[0] * q.at[1] - p.at[1] * q.at[0]}};
}

static inline double point_length(struct point v) {
    return sqrt(point_dot(v, v));
}

static inline struct point point_unit(struct point v) {
    double length = point_length(v);
    return (struct point){{v.at[0] / length, v.at[1] / length, v.at[2] / length}};
}
