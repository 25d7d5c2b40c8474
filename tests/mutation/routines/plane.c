#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 n = vec3_at(shape, 3);
    float slope = dot(d, n);
    if (fabsf(slope) > 0) {
        float root = dot(sub(vec3_at(shape, 0), o), n) / slope;
        *t = root;
        return root > t_min && root < t_max;
    }
    return 0;
}
