// By the angle to the axis.
#include "stable_roots.h"
#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 f = sub(o, vec3_at(shape, 0));
    vec3 u = vec3_at(shape, 3);
    float uu = dot(u, u);
    float dd = dot(d, d);
    float opening = 1 + shape[6] * shape[6];
    float rise = dot(d, u);
    float height = dot(f, u);
    float a = dd * uu - opening * rise * rise;
    float h = dot(f, d) * uu - opening * rise * height;
    float k = dot(f, f) * uu - opening * height * height;
    return stable_root(a, h, k, t_min, t_max, t);
}
