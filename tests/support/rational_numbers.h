// Arithmetic for the accounts of the truth in GMP rationals.
#pragma once

#include <gmp.h>

// Values come from a ring, which is longer than any one function here needs.
static inline mpq_ptr fresh(void) {
    constexpr int RING = 8192;
    static mpq_t ring[RING];
    static unsigned used;
    mpq_ptr next = ring[used++ % RING];
    if (used <= RING) {
        mpq_init(next);
    }
    return next;
}

static inline mpq_srcptr of(double x) {
    mpq_ptr q = fresh();
    mpq_set_d(q, x);
    return q;
}

static inline mpq_srcptr apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), mpq_srcptr x,
                               mpq_srcptr y) {
    mpq_ptr result = fresh();
    operation(result, x, y);
    return result;
}

#define plus(x, y) apply(mpq_add, x, y)
#define minus(x, y) apply(mpq_sub, x, y)
#define times(x, y) apply(mpq_mul, x, y)
#define over(x, y) apply(mpq_div, x, y)

static inline mpq_srcptr squared(mpq_srcptr x) {
    return times(x, x);
}

static inline mpq_srcptr size_of(mpq_srcptr x) {
    return times(x, of(mpq_sgn(x)));
}

struct point {
    mpq_srcptr at[3];
};

static inline struct point point_of(const double *x) {
    return (struct point){{of(x[0]), of(x[1]), of(x[2])}};
}

static inline mpq_srcptr inner(struct point u, struct point v) {
    return plus(plus(times(u.at[0], v.at[0]), times(u.at[1], v.at[1])), times(u.at[2], v.at[2]));
}

static inline mpq_srcptr polynomial_at(const double *q, struct point p) {
    static const int first[6] = {0, 1, 2, 0, 1, 0};
    static const int second[6] = {0, 1, 2, 1, 2, 2};
    mpq_srcptr sum = plus(inner(point_of(q + 6), p), of(q[9]));
    for (int i = 0; i < 6; i++) {
        sum = plus(sum, times(of(q[i]), times(p.at[first[i]], p.at[second[i]])));
    }
    return sum;
}

static inline struct point along(struct point from, mpq_srcptr t, struct point way) {
    return (struct point){{plus(from.at[0], times(t, way.at[0])),
                           plus(from.at[1], times(t, way.at[1])),
                           plus(from.at[2], times(t, way.at[2]))}};
}

static inline struct point from_to(struct point from, struct point to) {
    return along(to, of(-1), from);
}

static inline struct point outer(struct point u, struct point v) {
    struct point w;
    for (int i = 0; i < 3; i++) {
        w.at[i] = minus(times(u.at[(i + 1) % 3], v.at[(i + 2) % 3]),
                        times(u.at[(i + 2) % 3], v.at[(i + 1) % 3]));
    }
    return w;
}

static inline mpq_srcptr distance_squared(struct point p, struct point q) {
    struct point v = from_to(p, q);
    return inner(v, v);
}
