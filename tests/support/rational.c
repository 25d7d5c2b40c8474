#include "tests/support/rational.h"

#include "tests/support/rational_numbers.h"

#include <math.h>

static mpq_srcptr value_at(const struct ray_case *one, double t) {
    const double *column = &one->value[COLUMN_SHAPE];
    struct point p;
    struct point v;
    for (int i = 0; i < 3; i++) {
        p.at[i] = plus(of(one->value[COLUMN_O + i]), times(of(t), of(one->value[COLUMN_D + i])));
        v.at[i] = minus(p.at[i], of(column[i]));
    }
    struct point u = point_of(column + 3);
    mpq_srcptr height = inner(v, u);
    mpq_srcptr across = minus(times(inner(v, v), inner(u, u)), squared(height)); // |v x u|^2
    switch (one->shape->id) {
    case SHAPE_sphere:
        return minus(inner(v, v), squared(of(column[3])));
    case SHAPE_plane:
        return height;
    case SHAPE_plane_eq:
        return plus(inner(p, point_of(column)), of(column[3]));
    case SHAPE_ellipsoid:
        return minus(plus(plus(squared(height), squared(inner(v, point_of(column + 6)))),
                          squared(inner(v, point_of(column + 9)))),
                     of(1));
    case SHAPE_cylinder:
        return minus(across, times(squared(of(column[6])), inner(u, u)));
    case SHAPE_cone:
        return minus(across, squared(times(of(column[6]), height)));
    case SHAPE_paraboloid:
        return minus(across, times(of(column[6]), height));
    default:
        return polynomial_at(column, p);
    }
}

static mpq_srcptr margin_bottom(const struct rational_form *form, const struct ray_case *one) {
    const double *column = &one->value[COLUMN_SHAPE];
    struct point d = point_of(&one->value[COLUMN_D]);
    struct point axis = point_of(column + (one->shape->id == SHAPE_plane_eq ? 0 : 3));
    switch (one->shape->id) {
    case SHAPE_sphere:
        return times(form->a, squared(of(column[3])));
    case SHAPE_plane:
    case SHAPE_plane_eq:
        return times(inner(d, d), inner(axis, axis));
    case SHAPE_ellipsoid:
        return form->a;
    case SHAPE_cylinder:
        return times(times(form->a, squared(of(column[6]))), inner(axis, axis));
    default:
        return plus(squared(form->h), size_of(times(form->a, form->k)));
    }
}

void rational_form_through(struct rational_form *form, mpq_srcptr behind, mpq_srcptr here,
                           mpq_srcptr ahead) {
    mpq_inits(form->a, form->h, form->k, form->discriminant, form->margin_top, form->margin_bottom,
              nullptr);
    mpq_set(form->k, here);
    mpq_set(form->a, minus(times(of(0.5), plus(ahead, behind)), form->k));
    mpq_set(form->h, times(of(0.25), minus(ahead, behind)));
    mpq_set(form->discriminant, minus(squared(form->h), times(form->a, form->k)));
    form->root_count = mpq_sgn(form->a) == 0              ? mpq_sgn(form->h) != 0
                       : mpq_sgn(form->discriminant) >= 0 ? 2
                                                          : 0;
}

void rational_form_init(struct rational_form *form, const struct ray_case *one) {
    rational_form_through(form, value_at(one, -1), value_at(one, 0), value_at(one, 1));
    bool is_plane = one->shape->id == SHAPE_plane || one->shape->id == SHAPE_plane_eq;
    mpq_set(form->margin_top,
            is_plane ? times(of(4), times(form->h, size_of(form->h))) : form->discriminant);
    mpq_set(form->margin_bottom, margin_bottom(form, one));
}

void rational_form_clear(struct rational_form *form) {
    mpq_clears(form->a, form->h, form->k, form->discriminant, form->margin_top, form->margin_bottom,
               nullptr);
}

int rational_compare_root(const struct rational_form *form, int which, const mpq_t x) {
    if (mpq_sgn(form->a) == 0) {
        return mpq_sgn(minus(apply(mpq_div, form->k, times(of(-2), form->h)), x));
    }
    // root - x = -+sqrt(D) / |a| - (x + h / a). Squaring with the signs kept preserves the order.
    mpq_srcptr offset = plus(x, apply(mpq_div, form->h, form->a));
    mpq_srcptr reach = apply(mpq_div, form->discriminant, squared(form->a));
    return mpq_sgn(minus(times(of(which == 0 ? -1 : 1), reach), times(offset, size_of(offset))));
}

int rational_compare_root_with(const struct rational_form *form, int which, double x) {
    return isinf(x) ? (x > 0 ? -1 : 1) : rational_compare_root(form, which, of(x));
}

int rational_sign_at(const struct rational_form *form, double t) {
    if (isinf(t)) {
        int slope = mpq_sgn(form->h) * (t > 0 ? 1 : -1);
        return mpq_sgn(form->a) != 0 ? mpq_sgn(form->a) : slope != 0 ? slope : mpq_sgn(form->k);
    }
    return mpq_sgn(plus(times(plus(times(form->a, of(t)), times(of(2), form->h)), of(t)), form->k));
}
