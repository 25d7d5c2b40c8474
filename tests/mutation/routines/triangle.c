// By Cramer's rule.
#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 ab = sub(vec3_at(shape, 3), vec3_at(shape, 0));
    vec3 ac = sub(vec3_at(shape, 6), vec3_at(shape, 0));
    vec3 f = sub(o, vec3_at(shape, 0));
    vec3 n = cross(ab, ac);
    vec3 moment = cross(d, f);
    float slope = dot(d, n);
    float u = dot(ac, moment) / slope;
    float v = -dot(ab, moment) / slope;
    if (u >= 0 && v >= 0 && u + v <= 1) {
        float root = -dot(f, n) / slope;
        *t = root;
        return root > t_min && root < t_max;
    }
    return 0;
}
