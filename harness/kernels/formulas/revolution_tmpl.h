// What the cylinder's, cone's and paraboloid's formulas share.
#pragma once

#include "harness/kernels/formulas/quadratic_tmpl.h"

struct revolution_terms {
    struct quadratic across; // of |v x u|^2
    real fu, du;             // v.u = fu + t du
    real uu;
};

INLINE struct revolution_terms revolution_terms(struct ray ray, const struct columns *shape) {
    vec3 f = VECTOR_STEP(f, sub(ray.o, vec3_at(shape, 0)));
    vec3 u = vec3_at(shape, 3);
    vec3 f_across = cross(f, u);
    vec3 d_across = cross(ray.d, u);
    return (struct revolution_terms){
        {dot(d_across, d_across), dot(f_across, d_across), dot(f_across, f_across)},
        dot(f, u),
        dot(ray.d, u),
        dot(u, u)};
}
