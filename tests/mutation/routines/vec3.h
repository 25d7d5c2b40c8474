// What every routine may use. It is not mutated.
#pragma once

#include <math.h>

typedef struct {
    float x, y, z;
} vec3;

static inline vec3 vec3_at(const float *v, int first) {
    return (vec3){v[first], v[first + 1], v[first + 2]};
}

static inline vec3 add(vec3 u, vec3 v) {
    return (vec3){u.x + v.x, u.y + v.y, u.z + v.z};
}

static inline vec3 sub(vec3 u, vec3 v) {
    return (vec3){u.x - v.x, u.y - v.y, u.z - v.z};
}

static inline vec3 scale(float s, vec3 v) {
    return (vec3){s * v.x, s * v.y, s * v.z};
}

static inline float dot(vec3 u, vec3 v) {
    return u.x * v.x + u.y * v.y + u.z * v.z;
}

static inline vec3 cross(vec3 u, vec3 v) {
    return (vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline vec3 normalize(vec3 v) {
    return scale(1 / sqrtf(dot(v, v)), v);
}

// The matrix is stored by rows, from `first` on.
static inline vec3 transform(const float *m, int first, vec3 v) {
    return (vec3){dot(vec3_at(m, first), v), dot(vec3_at(m, first + 3), v),
                  dot(vec3_at(m, first + 6), v)};
}
