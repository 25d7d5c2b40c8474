// The built-in kernel `perpendicular`, with a place for a small slip.
#include <math.h>

#ifndef SLIP
#define SLIP
#endif

static float dot(const float x[3], const float y[3]) {
    return (x[0] * y[0] + x[1] * y[1]) + x[2] * y[2];
}

int rayulp_sphere_f32(const float o[3], const float d[3], const float shape[], float t_min,
                      float t_max, float *t) {
    float f[3] = {o[0] - shape[0], o[1] - shape[1], o[2] - shape[2]};
    float a = dot(d, d);
    float closest = -(dot(f, d) * (1 / a));
    float l[3] = {f[0] + closest * d[0], f[1] + closest * d[1], f[2] + closest * d[2]};
    float r_squared = shape[3] * shape[3];
    SLIP;
    float half_chord = sqrtf((r_squared - dot(l, l)) * (1 / a));
    *t = closest - half_chord > t_min ? closest - half_chord : closest + half_chord;
    return *t > t_min && *t < t_max;
}
