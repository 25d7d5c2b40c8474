// The second-degree terms of a quadric's polynomial.
static float bilinear(const float *q, vec3 u, vec3 v) {
    float diagonal = q[0] * u.x * v.x + q[1] * u.y * v.y + q[2] * u.z * v.z;
    float xy = q[3] * (u.x * v.y + u.y * v.x);
    float yz = q[4] * (u.y * v.z + u.z * v.y);
    float xz = q[5] * (u.x * v.z + u.z * v.x);
    return diagonal + (xy + yz + xz) / 2;
}
