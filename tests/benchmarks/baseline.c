#include "tests/benchmarks/baseline.h"

#include <math.h>
#include <mpfr.h>

constexpr int BITS = 256;

#define ADD(result, x, y) mpfr_add(result, x, y, MPFR_RNDN)
#define SUB(result, x, y) mpfr_sub(result, x, y, MPFR_RNDN)
#define MUL(result, x, y) mpfr_mul(result, x, y, MPFR_RNDN)

struct work {
    mpfr_t o[3], d[3], shape[MAX_SHAPE_COLUMNS];
    mpfr_t f[3], x[3], y[3];
    mpfr_t a, h, k, term, first, second;
};

static void dot(struct work *w, mpfr_t result, mpfr_t *u, mpfr_t *v) {
    MUL(result, u[0], v[0]);
    for (int i = 1; i < 3; i++) {
        MUL(w->term, u[i], v[i]);
        ADD(result, result, w->term);
    }
}

static void cross(struct work *w, mpfr_t *result, mpfr_t *u, mpfr_t *v) {
    for (int i = 0; i < 3; i++) {
        MUL(result[i], u[(i + 1) % 3], v[(i + 2) % 3]);
        MUL(w->term, u[(i + 2) % 3], v[(i + 1) % 3]);
        SUB(result[i], result[i], w->term);
    }
}

static void subtract_product(struct work *w, mpfr_t from, mpfr_t x, mpfr_t y) {
    MUL(w->term, x, y);
    SUB(from, from, w->term);
}

static void expand_square(struct work *w, mpfr_t *origin, mpfr_t *direction) {
    dot(w, w->a, direction, direction);
    dot(w, w->h, origin, direction);
    dot(w, w->k, origin, origin);
}

static void expand_revolution(struct work *w, enum shape_id id) {
    mpfr_t *u = &w->shape[3];
    cross(w, w->x, w->f, u);
    cross(w, w->y, w->d, u);
    expand_square(w, w->x, w->y);
    if (id == SHAPE_cylinder) {
        dot(w, w->first, u, u);
        MUL(w->second, w->shape[6], w->shape[6]);
        subtract_product(w, w->k, w->first, w->second);
        return;
    }
    dot(w, w->first, w->f, u);
    dot(w, w->second, w->d, u);
    MUL(w->first, w->first, w->shape[6]);
    MUL(w->second, w->second, w->shape[6]);
    if (id == SHAPE_cone) {
        subtract_product(w, w->a, w->second, w->second);
        subtract_product(w, w->h, w->first, w->second);
        subtract_product(w, w->k, w->first, w->first);
    } else {
        mpfr_div_2ui(w->second, w->second, 1, MPFR_RNDN);
        SUB(w->h, w->h, w->second);
        SUB(w->k, w->k, w->first);
    }
}

// The upper triangle of the polynomial's matrix, times v.
static void upper_times(struct work *w, mpfr_t *result, mpfr_t *v) {
    static const int entry[6][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {1, 2}, {0, 2}};
    for (int i = 0; i < 6; i++) {
        MUL(i < 3 ? result[i] : w->term, w->shape[i], v[entry[i][1]]);
        if (i >= 3) {
            ADD(result[entry[i][0]], result[entry[i][0]], w->term);
        }
    }
}

static void expand_quadric(struct work *w) {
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

static void expand(struct work *w, enum shape_id id) {
    if (id == SHAPE_sphere) {
        expand_square(w, w->f, w->d);
        subtract_product(w, w->k, w->shape[3], w->shape[3]);
    } else if (id == SHAPE_ellipsoid) {
        for (int i = 0; i < 3; i++) {
            dot(w, w->x[i], &w->shape[3 + 3 * i], w->f);
            dot(w, w->y[i], &w->shape[3 + 3 * i], w->d);
        }
        expand_square(w, w->x, w->y);
        mpfr_sub_ui(w->k, w->k, 1, MPFR_RNDN);
    } else if (id == SHAPE_quadric) {
        expand_quadric(w);
    } else {
        expand_revolution(w, id);
    }
}

static double nearest_root(struct work *w) {
    MUL(w->first, w->h, w->h);
    subtract_product(w, w->first, w->a, w->k);
    if (mpfr_sgn(w->first) < 0) {
        return NAN;
    }
    mpfr_sqrt(w->first, w->first, MPFR_RNDN);
    mpfr_setsign(w->first, w->first, mpfr_sgn(w->a) > 0, MPFR_RNDN);
    for (int root = 0; root < 2; root++) {
        SUB(w->second, w->first, w->h);
        if (mpfr_sgn(w->second) * mpfr_sgn(w->a) > 0) {
            mpfr_div(w->second, w->second, w->a, MPFR_RNDN);
            return mpfr_get_d(w->second, MPFR_RNDN);
        }
        mpfr_neg(w->first, w->first, MPFR_RNDN);
    }
    return NAN;
}

static double plane_root(struct work *w, enum shape_id id) {
    mpfr_t *n = &w->shape[id == SHAPE_plane ? 3 : 0];
    dot(w, w->h, w->d, n);
    dot(w, w->k, id == SHAPE_plane ? w->f : w->o, n);
    if (id == SHAPE_plane_eq) {
        ADD(w->k, w->k, w->shape[3]);
    }
    if (mpfr_sgn(w->h) * mpfr_sgn(w->k) >= 0) {
        return NAN;
    }
    mpfr_div(w->k, w->k, w->h, MPFR_RNDN);
    return -mpfr_get_d(w->k, MPFR_RNDN);
}

static double solve(struct work *w, const struct ray_case *one) {
    enum shape_id id = one->shape->id;
    for (int i = 0; i < one->shape->column_count; i++) {
        mpfr_set_d(w->shape[i], one->value[COLUMN_SHAPE + i], MPFR_RNDN);
    }
    for (int i = 0; i < 3; i++) {
        mpfr_set_d(w->o[i], one->value[COLUMN_O + i], MPFR_RNDN);
        mpfr_set_d(w->d[i], one->value[COLUMN_D + i], MPFR_RNDN);
        if (id != SHAPE_plane_eq && id != SHAPE_quadric) {
            SUB(w->f[i], w->o[i], w->shape[i]);
        }
    }
    if (id == SHAPE_plane || id == SHAPE_plane_eq) {
        return plane_root(w, id);
    }
    expand(w, id);
    return nearest_root(w);
}

void baseline_solve(const struct ray_case *cases, int count, double *t) {
    constexpr int VARIABLES = sizeof(struct work) / sizeof(mpfr_t);
    union {
        struct work named;
        mpfr_t all[VARIABLES];
    } work;
    for (int i = 0; i < VARIABLES; i++) {
        mpfr_init2(work.all[i], BITS);
    }
    for (int i = 0; i < count; i++) {
        t[i] = solve(&work.named, &cases[i]);
    }
    for (int i = 0; i < VARIABLES; i++) {
        mpfr_clear(work.all[i]);
    }
}
