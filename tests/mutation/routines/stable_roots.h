// The roots q / a and k / q, for any a.
#include <math.h>

static int stable_root(float a, float h, float k, float t_min, float t_max, float *t) {
    if (fabsf(a) > 0) {
        float discriminant = h * h - a * k;
        float q = -h - copysignf(sqrtf(discriminant), h);
        float t0 = fminf(q / a, k / q);
        float t1 = fmaxf(q / a, k / q);
        if (t0 > t_min) {
            *t = t0;
            return t0 < t_max;
        }
        *t = t1;
        return t1 > t_min && t1 < t_max;
    }
    float root = -k / (2 * h);
    *t = root;
    return root > t_min && root < t_max;
}
