// CUDA, which docs/other-languages.md compiles as C++.

__device__ __forceinline__ float dot3(float3 u, float3 v) {
    return u.x * v.x + u.y * v.y + u.z * v.z;
}

__device__ bool hit_sphere(float3 origin, float3 direction, float3 centre, float radius,
                           float *t) {
    float3 f = make_float3(origin.x - centre.x, origin.y - centre.y, origin.z - centre.z);
    float h = dot3(f, direction);
    float s = sqrtf(h * h - (dot3(f, f) - radius * radius));
    *t = -h - s > 0.0f ? -h - s : -h + s;
    return *t > 0.0f;
}
