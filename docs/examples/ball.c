// A ray-sphere test with a bug that has shipped in real code:
//
//   rayulp diagnose --kernel ball.c --call 'hit = hit_ball(o, d, c, r, &t)'
#include <math.h>

int hit_ball(const float *origin, const float *direction, const float *centre, float radius,
             float *t) {
    float h = 0;
    float k = -radius * radius;
    for (int i = 0; i < 3; i++) {
        h += (origin[i] - centre[i]) * direction[i];
        k += (origin[i] - centre[i]) * (origin[i] - centre[i]);
    }
    float s = sqrtf(h * h - k);
    *t = -h - s > 0 ? -h - s : -h + s;
    return isfinite(*t);
}
