// A bounded shape's margin for one case, in an arithmetic that has sign_of and ratio_to_double.
#pragma once

#define SHARES "reference/shapes/scalar_shares_tmpl.h"

#include "reference/shapes/margins_tmpl.h"

// Infinite if there is none.
static inline double outline_margin(const struct shape *shape, const number value[MAX_COLUMNS]) {
#define MARGIN_ROW(name) [SHAPE_##name] = name##_margin,
    static typeof(&box_margin) const margins[SHAPES] = {EACH_BOUNDED_SHAPE(MARGIN_ROW)};
    return margins[shape->id](triple_at(&value[COLUMN_O]), triple_at(&value[COLUMN_D]),
                              &value[COLUMN_SHAPE]);
}
