// A span starts empty, and is widened to hold each crossing that is found. A NaN changes nothing.
#include <math.h>

static void widen(float root, float *span) {
    span[0] = fminf(span[0], root);
    span[1] = fmaxf(span[1], root);
}

// The roots are q / a and k / q.
static float q_of(float a, float h, float k) {
    return -h - copysignf(sqrtf(h * h - a * k), h);
}
