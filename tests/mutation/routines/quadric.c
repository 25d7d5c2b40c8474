#include "stable_roots.h"
#include "vec3.h"

static float bilinear(const float *q, vec3 u, vec3 v) {
    float diagonal = q[0] * u.x * v.x + q[1] * u.y * v.y + q[2] * u.z * v.z;
    float xy = q[3] * (u.x * v.y + u.y * v.x);
    float yz = q[4] * (u.y * v.z + u.z * v.y);
    float xz = q[5] * (u.x * v.z + u.z * v.x);
    return diagonal + (xy + yz + xz) / 2;
}

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 linear = vec3_at(shape, 6);
    float h = bilinear(shape, o, d) + dot(linear, d) / 2;
    float k = bilinear(shape, o, o) + dot(linear, o) + shape[9];
    return stable_root(bilinear(shape, d, d), h, k, t_min, t_max, t);
}
