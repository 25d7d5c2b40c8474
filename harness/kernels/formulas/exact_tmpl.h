// The exact routines of rayulp.h: a filter in binary64, then exact expansions. For every finite
// input they give the right hit or miss and the right root, with an error under 1 ulp.
#pragma once

#include "harness/kernels/formulas/routine_tmpl.h"

INLINE struct hit hit_or_unsure(rayulp_answer answer) {
    return (struct hit){answer.is_sure ? answer.is_hit : HIT_UNSURE, answer.t};
}

INLINE struct hit sphere_filter(struct ray ray, const struct columns *shape) {
    return hit_or_unsure(rayulp_sphere_filter(0, ARRAY(ray.o), ARRAY(ray.d), shape->at,
                                              shape->at[3], ray.t_min, ray.t_max));
}

INLINE struct hit sphere_exact(struct ray ray, const struct columns *shape) {
    real t = 0;
    int is_hit = rayulp_sphere_exact_f32(ARRAY(ray.o), ARRAY(ray.d), ARRAY(vec3_at(shape, 0)),
                                         shape->at[3], ray.t_min, ray.t_max, &t);
    return (struct hit){is_hit, t};
}

INLINE struct hit plane_filter(struct ray ray, const struct columns *shape) {
    return hit_or_unsure(rayulp_plane_filter(0, ARRAY(ray.o), ARRAY(ray.d), shape->at,
                                             &shape->at[3], 0, ray.t_min, ray.t_max));
}

INLINE struct hit plane_exact(struct ray ray, const struct columns *shape) {
    real t = 0;
    int is_hit = rayulp_plane_exact_f32(ARRAY(ray.o), ARRAY(ray.d), ARRAY(vec3_at(shape, 0)),
                                        ARRAY(vec3_at(shape, 3)), ray.t_min, ray.t_max, &t);
    return (struct hit){is_hit, t};
}

INLINE struct hit plane_eq_filter(struct ray ray, const struct columns *shape) {
    return hit_or_unsure(rayulp_plane_filter(0, ARRAY(ray.o), ARRAY(ray.d), (const real[3]){},
                                             shape->at, shape->at[3], ray.t_min, ray.t_max));
}

INLINE struct hit plane_eq_exact(struct ray ray, const struct columns *shape) {
    real t = 0;
    int is_hit = rayulp_plane_eq_exact_f32(ARRAY(ray.o), ARRAY(ray.d), ARRAY(vec3_at(shape, 0)),
                                           shape->at[3], ray.t_min, ray.t_max, &t);
    return (struct hit){is_hit, t};
}

#define EXACT_FORMULA(shape_name)                                                                  \
    FILTERED_FORMULA(shape_name##_exact, shape_name##_filter, .name = "exact",                     \
                     .shape = SHAPE_##shape_name,                                                  \
                     .summary = "rayulp.h: a filter, then exact expansions; always under 1 ulp")

EXACT_FORMULA(sphere);
EXACT_FORMULA(plane);
EXACT_FORMULA(plane_eq);
