// An accurate sphere routine, whose t is 1,000 times too large on one hit in ONE_IN. 0 means never.
#include <math.h>
#include <stdint.h>
#include <string.h>

int rayulp_sphere_f32(const float o[3], const float d[3], const float sphere[], float t_min,
                      float t_max, float *t) {
    double a = 0, along = 0, depth_squared = (double)sphere[3] * sphere[3];
    for (int i = 0; i < 3; i++) {
        a += (double)d[i] * d[i];
        along += ((double)sphere[i] - o[i]) * d[i];
    }
    double closest = along / a;
    for (int i = 0; i < 3; i++) {
        double offset = ((double)o[i] - sphere[i]) + closest * d[i];
        depth_squared -= offset * offset;
    }
    double half_chord = sqrt(depth_squared / a);
    *t = (float)(closest - half_chord > t_min ? closest - half_chord : closest + half_chord);
#if ONE_IN > 0
    uint32_t bits = 0;
    memcpy(&bits, &o[0], sizeof bits);
    *t *= bits % ONE_IN == 7 ? 1000 : 1;
#endif
    return *t > t_min && *t < t_max;
}
