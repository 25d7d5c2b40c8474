// A triangle as the ray sees it, after Woop, Benthin and Wald (2013): moved and sheared until the
// ray is the z axis. A vertex lands on the same numbers whichever triangle it belongs to.
#pragma once

#include "harness/kernels/define_tmpl.h"

struct sheared {
    vec3 x, y, z; // each holds that coordinate of a, b and c. z is not yet divided by dz
    real dz;      // the largest component of d
};

// Rotates the axes until d's largest component is z. The paper also swaps x and y when that is
// negative, which only flips signs that a test of both faces ignores.
INLINE vec3 largest_last(vec3 v, vec3 d) {
    vec3 size = {real_abs(d.x), real_abs(d.y), real_abs(d.z)};
    int is_x = (size.x > size.y) & (size.x > size.z);
    int is_y = (size.x <= size.y) & (size.y > size.z);
    return vec3_if(is_x, (vec3){v.y, v.z, v.x}, vec3_if(is_y, (vec3){v.z, v.x, v.y}, v));
}

INLINE struct sheared shear(struct ray ray, const struct columns *shape) {
    vec3 d = largest_last(ray.d, ray.d);
    vec3 a = largest_last(sub(vec3_at(shape, 0), ray.o), ray.d);
    vec3 b = largest_last(sub(vec3_at(shape, 3), ray.o), ray.d);
    vec3 c = largest_last(sub(vec3_at(shape, 6), ray.o), ray.d);
    vec3 z = {a.z, b.z, c.z};
    return (struct sheared){sub((vec3){a.x, b.x, c.x}, scale(d.x / d.z, z)),
                            sub((vec3){a.y, b.y, c.y}, scale(d.y / d.z, z)), z, d.z};
}

// The edge functions opposite a, b and c. Rounding may make one zero, but never gives it the wrong
// sign, as long as its two products are rounded alike. One contracted into an FMA is not.
INLINE vec3 edge_functions(struct sheared triangle) {
    return cross(triangle.y, triangle.x);
}

INLINE int are_of_one_sign(vec3 v) {
    return ((v.x >= 0) & (v.y >= 0) & (v.z >= 0)) | ((v.x <= 0) & (v.y <= 0) & (v.z <= 0));
}

// Twice the signed area that the ray sees.
INLINE real edge_sum(struct sheared triangle, vec3 edges) {
    real det = edges.x + edges.y + edges.z;
    IMPLIED_STEP(h, -det * triangle.dz / 2);
    IMPLIED_STEP(k, dot(edges, triangle.z));
    return det;
}
