#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 f = sub(o, vec3_at(shape, 0));
    vec3 n = vec3_at(shape, 3);
    float slope = dot(d, n);
    float root = -dot(f, n) / slope;
    vec3 point = add(f, scale(root, d));
    if (dot(point, point) <= shape[6] * shape[6]) {
        *t = root;
        return root > t_min && root < t_max;
    }
    return 0;
}
