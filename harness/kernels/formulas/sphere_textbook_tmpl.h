// (-b -+ sqrt(b^2 - 4 a k)) / 2a, with b = 2 h.
// It takes any direction, but cancels wherever naive does.
#pragma once

#include "harness/kernels/formulas/sphere_tmpl.h"

INLINE struct hit sphere_textbook(struct ray ray, const struct columns *shape) {
    struct sphere_terms sphere = sphere_terms(ray, shape);
    real a = STEP(a, dot(ray.d, ray.d));
    real b = 2 * sphere.h;
    real four_d = b * b - 4 * a * sphere.k;
    IMPLIED_STEP(D, four_d / 4);
    real root = real_sqrt(four_d);
    IMPLIED_STEP(s, root / 2);
    real lower = STEP(t0, (-b - root) / (2 * a));
    return first_within(ray, lower, STEP(t1, (-b + root) / (2 * a)));
}

FORMULA(sphere_textbook, .name = "textbook", .shape = SHAPE_sphere,
        .summary = "(-b -+ sqrt(b^2 - 4ak)) / 2a");
