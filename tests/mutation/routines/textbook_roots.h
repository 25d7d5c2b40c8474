// The quadratic formula, for a >= 0. If a is zero, both roots are NaN or infinite.
#include <math.h>

static int textbook_root(float a, float h, float k, float t_min, float t_max, float *t) {
    float discriminant = h * h - a * k;
    if (discriminant < 0) {
        return 0;
    }
    float t0 = (-h - sqrtf(discriminant)) / a;
    float t1 = (-h + sqrtf(discriminant)) / a;
    if (t0 > t_min && t0 < t_max) {
        *t = t0;
        return 1;
    }
    *t = t1;
    return t1 > t_min && t1 < t_max;
}
