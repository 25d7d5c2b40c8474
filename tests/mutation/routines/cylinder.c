#include "textbook_roots.h"
#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 u = vec3_at(shape, 3);
    float uu = dot(u, u);
    vec3 f = cross(sub(o, vec3_at(shape, 0)), u);
    vec3 g = cross(d, u);
    float k = dot(f, f) - shape[6] * shape[6] * uu;
    return textbook_root(dot(g, g), dot(f, g), k, t_min, t_max, t);
}
