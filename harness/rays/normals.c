// From the shapes' own equations. Along a unit axis, h is half that part of the gradient; the
// compiler drops the rest of the form.
#define ARITHMETIC "harness/rays/plain_arithmetic.h"

#include "harness/rays/normals.h"

#include "reference/shapes/all_tmpl.h"

#include <stddef.h>

#include "reference/shapes/all_tmpl.h"

#include <stddef.h>

INLINE triple unit_axis(int axis) {
    return (triple){lanes_of(axis == 0), lanes_of(axis == 1), lanes_of(axis == 2)};
}

INLINE void find_with(struct form (*form)(triple, triple, const number *),
                      const struct cases *cases, struct vectors *points) {
    for (int row = 0; row < cases->count; row += LANES) {
        number column[MAX_SHAPE_COLUMNS];
        for (int i = 0; i < MAX_SHAPE_COLUMNS; i++) {
            column[i] = lanes_load(&cases->column[COLUMN_SHAPE + i][row]);
        }
        vec point = vec_load(&points->axis[0][row]);
        triple p = {point.x, point.y, point.z};
        vec gradient = {form(p, unit_axis(0), column).h, form(p, unit_axis(1), column).h,
                        form(p, unit_axis(2), column).h};
        vec_store(&points->axis[0][row], vec_unit_of_any(gradient));
    }
}

void VECTOR_NAME(normals_find)(const struct cases *cases, struct vectors *points) {
#define CASE(name)                                                                                 \
    case SHAPE_##name:                                                                             \
        find_with(name##_form, cases, points);                                                     \
        break;

    switch (cases->shape->id) {
        EACH_SHAPE(CASE)
    default:
        unreachable();
    }
}
