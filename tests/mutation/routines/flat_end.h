// f is the origin, from the end's centre.
static int try_end(vec3 f, vec3 d, vec3 u, float r, float *span) {
    float root = -dot(f, u) / dot(d, u);
    vec3 point = add(f, scale(root, d));
    if (dot(point, point) <= r * r) {
        widen(root, span);
    }
    return 1;
}
