// HLSL, which docs/other-languages.md runs as GLSL.

bool HitSphere(float3 origin, float3 direction, float4 sphere, out float t) {
    float3 f = origin - sphere.xyz;
    float h = dot(f, direction);
    float discriminant = mad(h, h, sphere.w * sphere.w - dot(f, f));
    float s = sqrt(max(discriminant, 0.0f));
    t = -h - s > 0.0f ? -h - s : -h + s;
    return discriminant >= 0.0f && t > 0.0f;
}
