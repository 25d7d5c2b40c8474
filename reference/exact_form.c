#include "reference/exact_form.h"

#include "reference/shapes/form_of_tmpl.h"

struct form exact_form(struct exact_pool *pool, const struct ray_case *one) {
    exact_pool_clear(pool);
    number value[MAX_COLUMNS] = {};
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column)) {
            value[column] = exact_from_double(pool, one->value[column]);
        }
    }
    struct form form = form_of(one->shape, value);
    if (one->shape->margin == MARGIN_RELATIVE) {
        number ak = mul(form.a, form.k);
        form.margin_scale = exact_sign(ak) > 0 ? add(square(form.h), ak) : form.discriminant;
    }
    return form;
}
