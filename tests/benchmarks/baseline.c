#include "tests/benchmarks/baseline.h"

#include "tests/benchmarks/baseline_work.h"

constexpr int BITS = 256;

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
        if (id != SHAPE_plane_eq && id != SHAPE_quadric && id != SHAPE_clipped_quadric) {
            SUB(w->f[i], w->o[i], w->shape[i]);
        }
    }
    if (shape_is_bounded(one->shape)) {
        return bounded_root(w, id);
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
