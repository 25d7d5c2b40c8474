// GLM's own ray tests, from Debian's libglm-dev:
//
//   rayulp diagnose --kernel glm.cpp --cflags -std=c++23 --shape sphere,plane,triangle
//   rayulp run --kernel glm.cpp --cflags -std=c++23 --contract bounds=none
//   rayulp run --kernel glm.cpp --cflags -std=c++23 --contract bounds=none --shape plane
//
// The functions have rayulp's names, so they need no --call. GLM takes no bounds, and to apply them
// to its answer would hide what it does.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/intersect.hpp>

using glm::make_vec3;

int rayulp_sphere_f32(const float o[3], const float d[3], const float shape[], float, float,
                      float *t) {
    return glm::intersectRaySphere(make_vec3(o), make_vec3(d), make_vec3(shape),
                                   shape[3] * shape[3], *t);
}

int rayulp_plane_f32(const float o[3], const float d[3], const float shape[], float, float,
                     float *t) {
    return glm::intersectRayPlane(make_vec3(o), make_vec3(d), make_vec3(shape),
                                  make_vec3(shape + 3), *t);
}

int rayulp_triangle_f32(const float o[3], const float d[3], const float shape[], float, float,
                        float *t) {
    glm::vec2 weights;
    return glm::intersectRayTriangle(make_vec3(o), make_vec3(d), make_vec3(shape),
                                     make_vec3(shape + 3), make_vec3(shape + 6), weights, *t);
}
