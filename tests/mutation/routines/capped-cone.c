#include "vec3.h"

#include "crossings.h"
#include "first_end.h"
#include "flat_end.h"
#include "side.h"

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 f = sub(o, vec3_at(shape, 0));
    vec3 u = sub(vec3_at(shape, 3), vec3_at(shape, 0));
    vec3 f_across = cross(f, u);
    vec3 d_across = cross(d, u);
    float uu = dot(u, u);
    float flare = fabsf(shape[7]) - fabsf(shape[6]);
    float radius = fabsf(shape[6]) + flare * dot(f, u) / uu;
    float growth = flare * dot(d, u) / uu;
    float a = dot(d_across, d_across) - growth * growth * uu;
    float k = dot(f_across, f_across) - radius * radius * uu;
    float q = q_of(a, dot(f_across, d_across) - radius * growth * uu, k);
    float span[2] = {INFINITY, -INFINITY};
    try_side(q / a, dot(f, u), dot(d, u), uu, span);
    try_side(k / q, dot(f, u), dot(d, u), uu, span);
    try_end(f, d, u, shape[6], span);
    try_end(sub(o, vec3_at(shape, 3)), d, u, shape[7], span);
    return first_end(span, t_min, t_max, t);
}
