// As a unit sphere, in the ellipsoid's own space.
#include "textbook_roots.h"
#include "vec3.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 f = transform(shape, 3, sub(o, vec3_at(shape, 0)));
    vec3 g = transform(shape, 3, d);
    return textbook_root(dot(g, g), dot(f, g), dot(f, f) - 1, t_min, t_max, t);
}
