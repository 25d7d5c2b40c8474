// cglm's ray-triangle test, from Debian's libcglm-dev. It takes no bounds.
//
//   rayulp diagnose --kernel cglm.c --shape triangle
#include <cglm/cglm.h>
#include <string.h>

int rayulp_triangle_f32(const float o[3], const float d[3], const float shape[], float t_min,
                        float t_max, float *t) {
    (void)t_min;
    (void)t_max;
    vec3 v[5]; // cglm's arguments are not const
    memcpy(v[0], o, sizeof(vec3));
    memcpy(v[1], d, sizeof(vec3));
    memcpy(&v[2], shape, 3 * sizeof(vec3));
    return glm_ray_triangle(v[0], v[1], v[2], v[3], v[4], t);
}
