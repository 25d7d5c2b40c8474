#include "reference/cases.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

struct ray_case cases_get(const struct cases *cases, int row) {
    struct ray_case one = {.shape = cases->shape, .precision = cases->precision};
    for (int column = 0; column < shape_case_columns(cases->shape); column++) {
        one.value[column] = cases->column[column][row];
    }
    return one;
}

void cases_append(struct cases *cases, const struct ray_case *one, uint64_t ray) {
    int row = cases->count++;
    cases->shape = one->shape;
    cases->precision = one->precision;
    cases->ray[row] = ray;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        cases->column[column][row] = one->value[column];
    }
}

static bool is_zero_vector(const double *v, size_t stride) {
    return fabs(v[0]) + fabs(v[stride]) + fabs(v[2 * stride]) == 0;
}

// Column c of the case is at value[c * stride].
static inline bool is_invalid(const struct shape *shape, const double *value, size_t stride) {
    bool is_finite = true;
    for (size_t column = 0; column < COLUMN_T_MIN; column++) {
        is_finite &= fabs(value[column * stride]) <= DBL_MAX;
    }
    const double *own = &value[COLUMN_SHAPE * stride];
    for (size_t column = 0; column < (size_t)shape->column_count; column++) {
        is_finite &= fabs(own[column * stride]) <= DBL_MAX;
    }
    return !is_finite || is_zero_vector(&value[COLUMN_D * stride], stride) ||
           (shape->axis_column != NO_COLUMN &&
            is_zero_vector(&value[(size_t)shape->axis_column * stride], stride));
}

bool case_is_invalid(const struct ray_case *one) {
    return is_invalid(one->shape, one->value, 1);
}

bool cases_row_is_invalid(const struct cases *cases, int row) {
    return is_invalid(cases->shape, (const double *)cases->column + row, STRIDE);
}
