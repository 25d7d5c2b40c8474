#include "vec3.h"

#include "bilinear.h"
#include "crossings.h"
#include "first_end.h"

static int is_between(float x, float lo, float hi) {
    return x >= lo && x <= hi;
}

static void try_root(float root, vec3 o, vec3 d, const float *box, float *span) {
    vec3 p = add(o, scale(root, d));
    if (is_between(p.x, box[0], box[3]) && is_between(p.y, box[1], box[4])) {
        if (is_between(p.z, box[2], box[5])) {
            widen(root, span);
        }
    }
}

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    vec3 linear = vec3_at(shape, 6);
    float a = bilinear(shape, d, d);
    float k = bilinear(shape, o, o) + dot(linear, o) + shape[9];
    float q = q_of(a, bilinear(shape, o, d) + dot(linear, d) / 2, k);
    float span[2] = {INFINITY, -INFINITY};
    try_root(q / a, o, d, &shape[10], span);
    try_root(k / q, o, d, &shape[10], span);
    return first_end(span, t_min, t_max, t);
}
