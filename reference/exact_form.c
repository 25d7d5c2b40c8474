#include "reference/exact_form.h"

void exact_values(struct exact_pool *pool, const struct ray_case *one, number value[MAX_COLUMNS]) {
    exact_pool_clear(pool);
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        value[column] =
            column_is_bound(column) ? (number){} : exact_from_double(pool, one->value[column]);
    }
}

struct form exact_form(struct exact_pool *pool, const struct ray_case *one) {
    number value[MAX_COLUMNS];
    exact_values(pool, one, value);
    struct outline outline;
    outline_of(one->shape, value, &outline);
    return outline.form[0];
}
