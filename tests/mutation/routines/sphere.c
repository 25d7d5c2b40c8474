// By the point of closest approach.
#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 f = sub(o, vec3_at(shape, 0));
    float dd = dot(d, d);
    float closest = -dot(f, d) / dd;
    vec3 gap = add(f, scale(closest, d));
    float depth = shape[3] * shape[3] - dot(gap, gap);
    if (depth < 0) {
        return 0;
    }
    float half_chord = sqrtf(depth / dd);
    float t0 = closest - half_chord;
    float t1 = closest + half_chord;
    if (t0 > t_min && t0 < t_max) {
        *t = t0;
        return 1;
    }
    *t = t1;
    return t1 > t_min && t1 < t_max;
}
