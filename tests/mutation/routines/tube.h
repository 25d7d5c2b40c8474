// f is the origin, from the start of the axis u.
static int try_tube(vec3 f, vec3 d, vec3 u, float r, float *span) {
    vec3 f_across = cross(f, u);
    vec3 d_across = cross(d, u);
    float uu = dot(u, u);
    float a = dot(d_across, d_across);
    float k = dot(f_across, f_across) - r * r * uu;
    float q = q_of(a, dot(f_across, d_across), k);
    try_side(q / a, dot(f, u), dot(d, u), uu, span);
    try_side(k / q, dot(f, u), dot(d, u), uu, span);
    return 1;
}
