#include "reference/exact_steps.h"

#include "reference/exact_form.h"
#include "reference/floor/long_real.h"
#include "reference/floor/solution_tmpl.h"

#include <float.h>
#include <math.h>

static_assert(LDBL_MANT_DIG >= 64 && LDBL_MAX_EXP >= 16 * DBL_MAX_EXP, "long double is too short");

static long double rounded(number x) {
    return is_unset(x)          ? (long double)NAN
           : exact_sign(x) == 0 ? 0
                                : mpfr_get_ld(x.value, MPFR_RNDN);
}

static void find_vectors(const struct ray_case *one, struct form form, struct exact_steps *steps) {
    bool has_centre = one->shape->centre_column != NO_COLUMN;
    for (int axis = 0; axis < 3; axis++) {
        number f = sub(number_like(form.h, one->value[COLUMN_O + axis]),
                       number_like(form.h, one->value[one->shape->centre_column + axis]));
        number hd = mul(form.h, number_like(form.h, one->value[COLUMN_D + axis]));
        steps->f[axis] = has_centre ? rounded(f) : (long double)NAN;
        steps->l[axis] = has_centre && exact_sign(form.a) != 0
                             ? rounded(quotient(sub(mul(form.a, f), hd), form.a))
                             : (long double)NAN;
    }
}

struct exact_steps exact_steps(const struct ray_case *one) {
    struct exact_pool *pool = exact_pool_new();
    struct form form = exact_form(pool, one);
    struct solution solution = solution_of(form);
    struct exact_steps steps = {
        .a = rounded(form.a),
        .h = rounded(form.h),
        .k = rounded(form.k),
        .discriminant = rounded(form.discriminant),
        .s = (long double)NAN,
        .q = {(long double)NAN, (long double)NAN},
        .root = {rounded(solution.root[0]), rounded(solution.root[1])},
    };
    if (exact_sign(form.discriminant) >= 0) {
        number s = square_root(form.discriminant);
        steps.s = rounded(s);
        steps.q[0] = rounded(negative(add(form.h, s)));
        steps.q[1] = rounded(sub(s, form.h));
    }
    find_vectors(one, form, &steps);
    exact_pool_free(pool);
    return steps;
}
