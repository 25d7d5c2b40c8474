#include "reference/filter/newton.h"

#include "reference/filter/load_tmpl.h"
#include "reference/shapes/all_tmpl.h"

#include <stddef.h>

INLINE lanes step_of(struct form form) {
    return (form.k.hi + form.k.mid) / (-2 * form.h.hi);
}

lanes VECTOR_NAME(newton_step)(const struct cases *cases, int row) {
#define CASE(name)                                                                                 \
    case SHAPE_##name:                                                                             \
        return step_of(LOAD_FORM(name, &cases->column[0][row], STRIDE));

    switch (cases->shape->id) {
        EACH_WHOLE_SHAPE(CASE)
    default:
        unreachable();
    }
}
