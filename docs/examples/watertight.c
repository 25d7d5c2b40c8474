// The test of Woop, Benthin and Wald. It is watertight only while the compiler leaves it as
// written:
//
//   rayulp leaks --kernel watertight.c --cflags -ffp-contract=off
//   rayulp leaks --kernel watertight.c --cflags '-march=native -ffp-contract=fast'
#include <math.h>

int rayulp_triangle_f32(const float o[3], const float d[3], const float corners[], float t_min,
                        float t_max, float *t) {
    int kz = fabsf(d[0]) > fabsf(d[1]) ? 0 : 1;
    kz = fabsf(d[kz]) > fabsf(d[2]) ? kz : 2;
    int kx = (kz + 1) % 3;
    int ky = (kz + 2) % 3;
    float x[3];
    float y[3];
    float z[3];
    for (int i = 0; i < 3; i++, corners += 3) {
        z[i] = corners[kz] - o[kz];
        x[i] = corners[kx] - o[kx] - d[kx] / d[kz] * z[i];
        y[i] = corners[ky] - o[ky] - d[ky] / d[kz] * z[i];
    }
    // A neighbour gets exactly the negative of each, unless one product is left unrounded.
    float u = x[2] * y[1] - y[2] * x[1];
    float v = x[0] * y[2] - y[0] * x[2];
    float w = x[1] * y[0] - y[1] * x[0];
    if (u == 0 || v == 0 || w == 0) {
        u = (float)((double)x[2] * y[1] - (double)y[2] * x[1]);
        v = (float)((double)x[0] * y[2] - (double)y[0] * x[2]);
        w = (float)((double)x[1] * y[0] - (double)y[1] * x[0]);
    }
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) {
        return 0;
    }
    *t = (u * z[0] + v * z[1] + w * z[2]) / ((u + v + w) * d[kz]);
    return *t > t_min && *t < t_max;
}
