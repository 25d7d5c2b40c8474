// The two usual ways to solve a t^2 + 2 h t + k = 0.
#pragma once

#include "harness/kernels/define_tmpl.h"

struct quadratic {
    real a, h, k;
};

INLINE struct quadratic named(struct quadratic f) {
    IMPLIED_STEP(a, f.a);
    IMPLIED_STEP(h, f.h);
    IMPLIED_STEP(k, f.k);
    return f;
}

INLINE real discriminant(struct quadratic f) {
    return STEP(D, f.h * f.h - f.a * f.k);
}

// (-h -+ sqrt(D)) / a. One root cancels when a k is small beside h^2, and a = 0 divides by zero.
INLINE struct hit solve_school(struct ray ray, struct quadratic f) {
    real s = STEP(s, real_sqrt(discriminant(f)));
    return nearest_within(ray, (-f.h - s) / f.a, (-f.h + s) / f.a);
}

struct two_roots {
    real q, by_a, by_q;
};

// q / a and k / q, where q = -h - sign(h) s does not cancel. With a = 0, q is -2 h, k / q is the
// one root, and q / a is infinite. With q = 0, both roots are zero.
INLINE struct two_roots roots_by_q(struct quadratic f, real s) {
    real q = f.h >= 0 ? -f.h - s : -f.h + s;
    real by_a = q / f.a;
    real by_q = f.k / q;
    return (struct two_roots){q, by_a, q == 0 ? by_a : by_q};
}

INLINE struct hit solve_from_root(struct ray ray, struct quadratic f, real s) {
    struct two_roots roots = roots_by_q(f, s);
    IMPLIED_STEP(q, roots.q);
    return nearest_within(ray, f.a == 0 ? roots.by_q : roots.by_a, roots.by_q);
}

INLINE struct hit solve_stably(struct ray ray, struct quadratic f) {
    return solve_from_root(ray, f, STEP(s, real_sqrt(discriminant(f))));
}

// Defines SHAPE_naive and SHAPE_stable from SHAPE_quadratic.
#define NAIVE_AND_STABLE(shape_name)                                                               \
    INLINE struct hit shape_name##_naive(struct ray ray, const struct columns *shape) {            \
        return solve_school(ray, shape_name##_quadratic(ray, shape));                              \
    }                                                                                              \
    INLINE struct hit shape_name##_stable(struct ray ray, const struct columns *shape) {           \
        return solve_stably(ray, shape_name##_quadratic(ray, shape));                              \
    }                                                                                              \
    FORMULA(shape_name##_naive, .name = "naive", .shape = SHAPE_##shape_name, .is_default = true,  \
            .summary = "the school formula, (-h -+ sqrt(D)) / a");                                 \
    FORMULA(shape_name##_stable, .name = "stable", .shape = SHAPE_##shape_name,                    \
            .is_default = true, .summary = "q/a and k/q, which also solves a = 0")
