// By slabs.
#include "first_end.h"
#include "vec3.h"

static int clip(float lo, float hi, float start, float step, float *span) {
    if (step == 0) {
        return start >= lo && start <= hi;
    }
    float to_lo = (lo - start) / step;
    float to_hi = (hi - start) / step;
    span[0] = fmaxf(span[0], fminf(to_lo, to_hi));
    span[1] = fminf(span[1], fmaxf(to_lo, to_hi));
    return span[0] <= span[1];
}

static int intersect(vec3 o, vec3 d, const float *shape, float t_min, float t_max, float *t) {
    float span[2] = {-INFINITY, INFINITY};
    if (clip(shape[0], shape[3], o.x, d.x, span) && clip(shape[1], shape[4], o.y, d.y, span)) {
        return clip(shape[2], shape[5], o.z, d.z, span) && first_end(span, t_min, t_max, t);
    }
    return 0;
}
