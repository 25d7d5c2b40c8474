#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 n = vec3_at(shape, 0);
    float slope = dot(d, n);
    if (slope == 0) {
        return 0;
    }
    float height = dot(o, n) + shape[3];
    float root = -height / slope;
    *t = root;
    return root > t_min && root < t_max;
}
