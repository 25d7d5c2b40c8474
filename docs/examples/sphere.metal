// Metal, which docs/other-languages.md compiles as C++.
#include <metal_stdlib>
using namespace metal;

bool hit_sphere(float3 origin, float3 direction, float3 centre, float radius, thread float &t) {
    float3 f = origin - centre;
    float h = dot(f, direction);
    float discriminant = h * h - (dot(f, f) - radius * radius);
    if (discriminant < 0.0) {
        return false;
    }
    float s = sqrt(discriminant);
    t = -h - s > 0.0 ? -h - s : -h + s;
    return t > 0.0;
}
