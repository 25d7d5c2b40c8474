#include "vec3.h"

#include "bilinear.h"
#include "stable_roots.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 linear = vec3_at(shape, 6);
    float h = bilinear(shape, o, d) + dot(linear, d) / 2;
    float k = bilinear(shape, o, o) + dot(linear, o) + shape[9];
    return stable_root(bilinear(shape, d, d), h, k, t_min, t_max, t);
}
