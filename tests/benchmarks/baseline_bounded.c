// Each routine leaves as soon as it knows of a miss, and works out a second root only if it must.
#include "tests/benchmarks/baseline_work.h"

static void subtract(mpfr_t *result, mpfr_t *u, mpfr_t *v) {
    for (int i = 0; i < 3; i++) {
        SUB(result[i], u[i], v[i]);
    }
}

// from + root d
static void step_to_root(struct work *w, mpfr_t *result, mpfr_t *from) {
    for (int i = 0; i < 3; i++) {
        MUL(result[i], w->root, w->d[i]);
        ADD(result[i], result[i], from[i]);
    }
}

static double if_positive(mpfr_t t) {
    return mpfr_sgn(t) > 0 ? mpfr_get_d(t, MPFR_RNDN) : (double)NAN;
}

// Moller and Trumbore's, with the one division last.
static double triangle_root(struct work *w) {
    subtract(w->u, &w->shape[3], w->shape);
    subtract(w->v, &w->shape[6], w->shape);
    cross(w, w->x, w->d, w->v);
    dot(w, w->a, w->u, w->x);
    dot(w, w->first, w->f, w->x);
    int sign = mpfr_sgn(w->a);
    if (sign == 0 || mpfr_sgn(w->first) * sign < 0 || mpfr_cmpabs(w->first, w->a) > 0) {
        return NAN;
    }
    cross(w, w->y, w->f, w->u);
    dot(w, w->second, w->d, w->y);
    ADD(w->first, w->first, w->second);
    if (mpfr_sgn(w->second) * sign < 0 || mpfr_cmpabs(w->first, w->a) > 0) {
        return NAN;
    }
    dot(w, w->k, w->v, w->y);
    DIV(w->root, w->k, w->a);
    return if_positive(w->root);
}

// Where d is zero, a quotient is infinite, or a NaN that min and max pass over.
static double box_root(struct work *w) {
    mpfr_set_inf(w->near, -1);
    mpfr_set_inf(w->far, 1);
    for (int i = 0; i < 3; i++) {
        mpfr_neg(w->first, w->f[i], MPFR_RNDN);
        SUB(w->second, w->shape[3 + i], w->o[i]);
        DIV(w->first, w->first, w->d[i]);
        DIV(w->second, w->second, w->d[i]);
        bool is_backward = mpfr_signbit(w->d[i]);
        mpfr_max(w->near, w->near, is_backward ? w->second : w->first, MPFR_RNDN);
        mpfr_min(w->far, w->far, is_backward ? w->first : w->second, MPFR_RNDN);
        if (mpfr_greater_p(w->near, w->far)) {
            return NAN;
        }
    }
    return if_positive(mpfr_sgn(w->near) > 0 ? w->near : w->far);
}

static double disc_root(struct work *w) {
    dot(w, w->h, w->d, &w->shape[3]);
    dot(w, w->k, w->f, &w->shape[3]);
    if (mpfr_sgn(w->h) * mpfr_sgn(w->k) >= 0) {
        return NAN;
    }
    DIV(w->root, w->k, w->h);
    mpfr_neg(w->root, w->root, MPFR_RNDN);
    step_to_root(w, w->x, w->f);
    dot(w, w->first, w->x, w->x);
    subtract_product(w, w->first, w->shape[6], w->shape[6]);
    return mpfr_sgn(w->first) <= 0 ? if_positive(w->root) : (double)NAN;
}

// Leaves the square root of the discriminant in `far`.
static bool has_roots(struct work *w) {
    MUL(w->far, w->h, w->h);
    subtract_product(w, w->far, w->a, w->k);
    if (mpfr_sgn(w->far) < 0) {
        return false;
    }
    mpfr_sqrt(w->far, w->far, MPFR_RNDN);
    return true;
}

// The root at which the quadratic falls, if `side` is -1, or rises, if it is 1.
static void find_root(struct work *w, int side) {
    mpfr_setsign(w->root, w->far, side < 0, MPFR_RNDN);
    SUB(w->root, w->root, w->h);
    DIV(w->root, w->root, w->a);
}

static bool root_is_in_box(struct work *w) {
    step_to_root(w, w->x, w->o);
    for (int i = 0; i < 3; i++) {
        if (!mpfr_lessequal_p(w->shape[10 + i], w->x[i]) ||
            !mpfr_lessequal_p(w->x[i], w->shape[13 + i])) {
            return false;
        }
    }
    return true;
}

static double clipped_quadric_root(struct work *w) {
    expand_quadric(w);
    if (!has_roots(w)) {
        return NAN;
    }
    for (int side = -1; side <= 1; side += 2) {
        find_root(w, mpfr_sgn(w->a) < 0 ? -side : side);
        if (mpfr_sgn(w->root) > 0 && root_is_in_box(w)) {
            return if_positive(w->root);
        }
    }
    return NAN;
}

static void expand_side(struct work *w, enum shape_id id) {
    subtract(w->u, &w->shape[3], w->shape);
    dot(w, w->uu, w->u, w->u);
    dot(w, w->fu, w->f, w->u);
    dot(w, w->du, w->d, w->u);
    cross(w, w->x, w->f, w->u);
    cross(w, w->y, w->d, w->u);
    expand_square(w, w->x, w->y);
    if (id != SHAPE_capped_cone) {
        MUL(w->first, w->shape[6], w->shape[6]);
        subtract_product(w, w->k, w->first, w->uu);
        return;
    }
    // The radius beside the ray is first + t second.
    mpfr_abs(w->shape[6], w->shape[6], MPFR_RNDN);
    mpfr_abs(w->shape[7], w->shape[7], MPFR_RNDN);
    SUB(w->near, w->shape[7], w->shape[6]);
    DIV(w->near, w->near, w->uu);
    MUL(w->first, w->near, w->fu);
    ADD(w->first, w->first, w->shape[6]);
    MUL(w->second, w->near, w->du);
    MUL(w->near, w->second, w->uu);
    subtract_product(w, w->a, w->near, w->second);
    subtract_product(w, w->h, w->near, w->first);
    MUL(w->near, w->first, w->uu);
    subtract_product(w, w->k, w->near, w->first);
}

static bool cross_flat_end(struct work *w, bool is_b) {
    mpfr_neg(w->root, w->fu, MPFR_RNDN);
    if (is_b) {
        ADD(w->root, w->root, w->uu);
    }
    DIV(w->root, w->root, w->du);
    MUL(w->first, w->a, w->root);
    ADD(w->first, w->first, w->h);
    ADD(w->first, w->first, w->h);
    MUL(w->first, w->first, w->root);
    ADD(w->first, w->first, w->k);
    return mpfr_number_p(w->first) && mpfr_sgn(w->first) <= 0;
}

static bool cross_round_end(struct work *w, bool is_b, int side) {
    if (is_b) {
        subtract(w->v, w->o, &w->shape[3]);
    }
    expand_square(w, is_b ? w->v : w->f, w->d);
    subtract_product(w, w->k, w->shape[6], w->shape[6]);
    if (!has_roots(w)) {
        return false;
    }
    find_root(w, side);
    return true;
}

// Where the line enters the solid, if `side` is -1, or leaves it, if it is 1.
static bool cross_solid(struct work *w, enum shape_id id, int side) {
    expand_side(w, id);
    if (!has_roots(w)) {
        return false;
    }
    find_root(w, side);
    MUL(w->first, w->root, w->du);
    ADD(w->first, w->first, w->fu);
    bool has_height = mpfr_number_p(w->first);
    if (has_height && mpfr_sgn(w->first) >= 0 && mpfr_lessequal_p(w->first, w->uu)) {
        return true;
    }
    bool heads_for_b = mpfr_sgn(w->du) * side > 0;
    return id == SHAPE_capsule
               ? cross_round_end(w, has_height ? mpfr_sgn(w->first) > 0 : heads_for_b, side)
               : cross_flat_end(w, heads_for_b);
}

static double solid_root(struct work *w, enum shape_id id) {
    for (int side = -1; side <= 1 && cross_solid(w, id, side); side += 2) {
        if (mpfr_sgn(w->root) > 0) {
            return if_positive(w->root);
        }
    }
    return NAN;
}

double bounded_root(struct work *w, enum shape_id id) {
    switch (id) {
    case SHAPE_triangle:
        return triangle_root(w);
    case SHAPE_box:
        return box_root(w);
    case SHAPE_disc:
        return disc_root(w);
    case SHAPE_clipped_quadric:
        return clipped_quadric_root(w);
    default:
        return solid_root(w, id);
    }
}
