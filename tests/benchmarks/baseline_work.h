// The baseline's variables and vector arithmetic.
#pragma once

#include "reference/shape.h"

#include <math.h>
#include <mpfr.h>

#define ADD(result, x, y) mpfr_add(result, x, y, MPFR_RNDN)
#define SUB(result, x, y) mpfr_sub(result, x, y, MPFR_RNDN)
#define MUL(result, x, y) mpfr_mul(result, x, y, MPFR_RNDN)
#define DIV(result, x, y) mpfr_div(result, x, y, MPFR_RNDN)

struct work {
    mpfr_t o[3], d[3], shape[MAX_SHAPE_COLUMNS];
    mpfr_t f[3], x[3], y[3];
    mpfr_t a, h, k, term, first, second;
    mpfr_t u[3], v[3], near, far, root, uu, fu, du; // for bounded shapes
};

static inline void dot(struct work *w, mpfr_t result, mpfr_t *u, mpfr_t *v) {
    MUL(result, u[0], v[0]);
    for (int i = 1; i < 3; i++) {
        MUL(w->term, u[i], v[i]);
        ADD(result, result, w->term);
    }
}

static inline void cross(struct work *w, mpfr_t *result, mpfr_t *u, mpfr_t *v) {
    for (int i = 0; i < 3; i++) {
        MUL(result[i], u[(i + 1) % 3], v[(i + 2) % 3]);
        MUL(w->term, u[(i + 2) % 3], v[(i + 1) % 3]);
        SUB(result[i], result[i], w->term);
    }
}

static inline void subtract_product(struct work *w, mpfr_t from, mpfr_t x, mpfr_t y) {
    MUL(w->term, x, y);
    SUB(from, from, w->term);
}

static inline void expand_square(struct work *w, mpfr_t *origin, mpfr_t *direction) {
    dot(w, w->a, direction, direction);
    dot(w, w->h, origin, direction);
    dot(w, w->k, origin, origin);
}

// The upper triangle of the polynomial's matrix, times v.
static inline void upper_times(struct work *w, mpfr_t *result, mpfr_t *v) {
    static const int entry[6][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {1, 2}, {0, 2}};
    for (int i = 0; i < 6; i++) {
        MUL(i < 3 ? result[i] : w->term, w->shape[i], v[entry[i][1]]);
        if (i >= 3) {
            ADD(result[entry[i][0]], result[entry[i][0]], w->term);
        }
    }
}

static inline void expand_quadric(struct work *w) {
    upper_times(w, w->x, w->o);
    upper_times(w, w->y, w->d);
    for (int i = 0; i < 3; i++) {
        ADD(w->x[i], w->x[i], w->shape[6 + i]);
    }
    dot(w, w->a, w->d, w->y);
    dot(w, w->h, w->o, w->y);
    dot(w, w->first, w->d, w->x);
    ADD(w->h, w->h, w->first);
    mpfr_div_2ui(w->h, w->h, 1, MPFR_RNDN);
    dot(w, w->k, w->o, w->x);
    ADD(w->k, w->k, w->shape[9]);
}

// The nearest positive root, or NaN. f is o less the shape's first point, if it starts with one.
double bounded_root(struct work *w, enum shape_id id);
