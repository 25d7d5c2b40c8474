struct Scene { float radius[2]; };
uniform Scene scene = Scene(float[2](1.0, 2.0));
layout(std140) uniform Block { float far; } block;
float gap, offset = 0.0;
bool hitSphere(vec3 o, vec3 d, vec3 c, float r, out float t) {
    t = scene.radius[1] + gap + offset;
    return t < block.far;
}
void main() { gap = 1.0; }
