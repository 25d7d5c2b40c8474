// f32 in and out, binary64 inside, with D = a r^2 - |f x d|^2.
// It fails only within about 2^-50 |f| / r of a tie. The interval is decided before t is rounded.
#pragma once

#include "harness/kernels/define_tmpl.h"

INLINE struct hit sphere_wide(struct ray ray, const struct columns *shape) {
    double fx = (double)ray.o.x - (double)shape->at[0];
    double fy = (double)ray.o.y - (double)shape->at[1];
    double fz = (double)ray.o.z - (double)shape->at[2];
    double dx = (double)ray.d.x;
    double dy = (double)ray.d.y;
    double dz = (double)ray.d.z;
    double rr = (double)shape->at[3] * (double)shape->at[3];
    double a = STEP(a, (dx * dx + dy * dy) + dz * dz);
    double h = STEP(h, (fx * dx + fy * dy) + fz * dz);
    double k = STEP(k, ((fx * fx + fy * fy) + fz * fz) - rr);
    double mx = fy * dz - fz * dy;
    double my = fz * dx - fx * dz;
    double mz = fx * dy - fy * dx;
    double discriminant = STEP(D, a * rr - ((mx * mx + my * my) + mz * mz));
    double s = STEP(s, sqrt(discriminant));
    double q = STEP(q, h >= 0 ? -h - s : -h + s);
    double by_a = q / a;
    double by_q = k / q;
    double lower = STEP(t0, by_q < by_a ? by_q : by_a);
    double upper = STEP(t1, by_q > by_a ? by_q : by_a);
    double t = lower > (double)ray.t_min ? lower : upper;
    return (struct hit){(t > (double)ray.t_min) & (t < (double)ray.t_max), (real)t};
}

FORMULA(sphere_wide, .name = "wide", .shape = SHAPE_sphere,
        .summary = "f32 in and out, binary64 inside, D = a r^2 - |f x d|^2");
