// The compensated routines of rayulp.h: pairs of working-precision numbers, and a discriminant that
// does not cancel with distance. They fail only next to a tie: docs/routines.md says how near.
#pragma once

#include "harness/kernels/formulas/routine_tmpl.h"

typedef ROUTINE(terms) routine_terms;

// Undoes the routine's scaling. Outside the traced build nothing here is used, and it is dropped.
INLINE void name_compensated_steps(struct ray ray, routine_terms terms) {
    auto hit = ROUTINE(solve)(terms, ray.t_min, ray.t_max);
    real length = 1 / terms.length_scale;
    (void)VECTOR_STEP(f, scale(length, (vec3){terms.f.x.hi, terms.f.y.hi, terms.f.z.hi}));
    double f_unit = (double)length / (double)terms.axis_scale;
    double d_unit = 1 / (double)terms.d_scale / (double)terms.axis_scale;
    double h_unit = f_unit * d_unit;
    IMPLIED_STEP(a, (double)(terms.a.hi + terms.a.lo) * d_unit * d_unit);
    IMPLIED_STEP(h, (double)terms.h.hi * h_unit);
    IMPLIED_STEP(k, (double)terms.k.hi * f_unit * f_unit);
    IMPLIED_STEP(D, (double)(terms.D.hi + terms.D.lo) * h_unit * h_unit);
    if (terms.D.hi >= 0) {
        IMPLIED_STEP(s, (double)hit.s * h_unit);
        IMPLIED_STEP(q, (double)hit.q * h_unit);
        IMPLIED_STEP(t0, hit.lower);
        IMPLIED_STEP(t1, hit.upper);
    }
}

INLINE struct hit sphere_compensated(struct ray ray, const struct columns *shape) {
    const real *o = ARRAY(ray.o);
    const real *d = ARRAY(ray.d);
    const real *c = &shape->at[0];
    real r = shape->at[3];
    name_compensated_steps(
        ray, ROUTINE(sphere_terms)(ROUTINE(load)(o), ROUTINE(load)(d), ROUTINE(load)(c), r));
    real t = 0;
    int is_hit = ROUTINE(sphere_compensated)(o, d, c, r, ray.t_min, ray.t_max, &t);
    return (struct hit){is_hit, t};
}

INLINE struct hit cylinder_compensated(struct ray ray, const struct columns *shape) {
    const real *o = ARRAY(ray.o);
    const real *d = ARRAY(ray.d);
    const real *c = &shape->at[0];
    const real *u = &shape->at[3];
    real r = shape->at[6];
    name_compensated_steps(ray, ROUTINE(cylinder_terms)(ROUTINE(load)(o), ROUTINE(load)(d),
                                                        ROUTINE(load)(c), ROUTINE(load)(u), r));
    real t = 0;
    int is_hit = ROUTINE(cylinder_compensated)(o, d, c, u, r, ray.t_min, ray.t_max, &t);
    return (struct hit){is_hit, t};
}

FORMULA(sphere_compensated, .name = "compensated", .shape = SHAPE_sphere,
        .summary = "rayulp.h: D = a r^2 - |f x d|^2 with error-free sums and products");
FORMULA(
    cylinder_compensated, .name = "compensated", .shape = SHAPE_cylinder,
    .summary = "rayulp.h: a discriminant that does not cancel, with error-free sums and products");
