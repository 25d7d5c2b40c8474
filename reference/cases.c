#include "reference/cases.h"

#include "reference/exact.h"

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

// Point i has its coordinate j at point[(3 i + j) stride].
static bool are_exactly_in_line(const double *point, size_t stride) {
    struct exact_pool *pool = exact_pool_new();
    number side[2][3];
    for (size_t i = 0; i < 6; i++) {
        side[i / 3][i % 3] = exact_sub(exact_from_double(pool, point[(3 + i) * stride]),
                                       exact_from_double(pool, point[i % 3 * stride]));
    }
    bool are_in_line = true;
    for (int i = 0; i < 3; i++) {
        are_in_line &= mpfr_equal_p(exact_mul(side[0][i], side[1][(i + 1) % 3]).value,
                                    exact_mul(side[1][i], side[0][(i + 1) % 3]).value) != 0;
    }
    exact_pool_free(pool);
    return are_in_line;
}

static bool are_in_line(const double *point, size_t stride) {
    for (size_t i = 0; i < 3; i++) {
        const double *x = &point[i * stride];
        const double *y = &point[(i + 1) % 3 * stride];
        // Each has three roundings, and may underflow.
        double one = (x[3 * stride] - x[0]) * (y[6 * stride] - y[0]);
        double other = (x[6 * stride] - x[0]) * (y[3 * stride] - y[0]);
        if (fabs(one - other) > 0x1p-50 * (fabs(one) + fabs(other)) + DBL_MIN) {
            return false;
        }
    }
    return are_exactly_in_line(point, stride);
}

// For finite numbers.
static bool lacks_extent(const struct shape *shape, const double *value, size_t stride) {
    const double *point = &value[COLUMN_SHAPE * stride];
    const double *lo = &value[(size_t)shape->corner_column * stride];
    bool ends_meet = shape->point_count == 2;
    for (size_t i = 0; i < 3; i++) {
        if (shape->corner_column != NO_COLUMN && lo[i * stride] > lo[(3 + i) * stride]) {
            return true;
        }
        ends_meet = ends_meet && point[i * stride] == point[(3 + i) * stride];
    }
    return ends_meet || (shape->point_count == 3 && are_in_line(point, stride));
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
            is_zero_vector(&value[(size_t)shape->axis_column * stride], stride)) ||
           (shape_is_bounded(shape) && lacks_extent(shape, value, stride));
}

bool case_is_invalid(const struct ray_case *one) {
    return is_invalid(one->shape, one->value, 1);
}

bool cases_row_is_invalid(const struct cases *cases, int row) {
    return is_invalid(cases->shape, (const double *)cases->column + row, STRIDE);
}
