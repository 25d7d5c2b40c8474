#include "vec3.h"

#include "crossings.h"
#include "first_end.h"
#include "flat_end.h"
#include "side.h"
#include "tube.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 f = sub(o, vec3_at(shape, 0));
    vec3 u = sub(vec3_at(shape, 3), vec3_at(shape, 0));
    float span[2] = {INFINITY, -INFINITY};
    try_tube(f, d, u, shape[6], span);
    try_end(f, d, u, shape[6], span);
    try_end(sub(o, vec3_at(shape, 3)), d, u, shape[6], span);
    return first_end(span, t_min, t_max, t);
}
