// The first of a span's two ends that lies between the bounds.
static int first_end(const float *span, float t_min, float t_max, float *t) {
    float t0 = span[0];
    float t1 = span[1];
    if (t0 > t_min && t0 < t_max) {
        *t = t0;
        return 1;
    }
    *t = t1;
    return t1 > t_min && t1 < t_max;
}
