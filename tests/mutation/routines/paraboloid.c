#include "textbook_roots.h"
#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 v = sub(o, vec3_at(shape, 0));
    vec3 u = vec3_at(shape, 3);
    vec3 f = cross(v, u);
    vec3 g = cross(d, u);
    float a = dot(g, g);
    float h = dot(f, g) - shape[6] * dot(d, u) / 2;
    float k = dot(f, f) - shape[6] * dot(v, u);
    if (a == 0) {
        float root = -k / (2 * h);
        *t = root;
        return root > t_min && root < t_max;
    }
    return textbook_root(a, h, k, t_min, t_max, t);
}
