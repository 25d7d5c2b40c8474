#pragma once

#include "reference/shapes/box_tmpl.h"
#include "reference/shapes/quadric_tmpl.h"

static const struct shape clipped_quadric_shape = {
    .id = SHAPE_clipped_quadric,
    .name = "clipped-quadric",
    .kind = KIND_SURFACE,
    .form_count = 7,
    .piece_count = 1,
    .forms = {{.equation = "qxx x^2 + ... + qxy x y + ... + qx x + ... + q0", .within = 0b1111110},
              {.equation = "lox - x", .is_flat = true},
              {.equation = "x - hix", .is_flat = true},
              {.equation = "loy - y", .is_flat = true},
              {.equation = "y - hiy", .is_flat = true},
              {.equation = "loz - z", .is_flat = true},
              {.equation = "z - hiz", .is_flat = true}},
    .corner_column = COLUMN_SHAPE + 10,
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(QUADRIC_COLUMNS, VECTOR_COLUMNS("lo", 1), VECTOR_COLUMNS("hi", 1)),
};

INLINE struct bounds clipped_quadric_bounds(const double *column) {
    return box_bounds(column + 10);
}

INLINE void clipped_quadric_forms(triple o, triple d, const number *column, struct form *form) {
    form[0] = quadric_form(o, d, column);
    box_forms(o, d, column + 10, form + 1);
}

FIRST_FORM(clipped_quadric)
