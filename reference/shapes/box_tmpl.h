#pragma once

#include "reference/shapes/form_tmpl.h"

static const struct shape box_shape = {
    .id = SHAPE_box,
    .name = "box",
    .kind = KIND_SOLID,
    .form_count = 6,
    .piece_count = 6,
    .forms = {{.equation = "lox - x", .is_flat = true, .within = 0b111110},
              {.equation = "x - hix", .is_flat = true, .within = 0b111101},
              {.equation = "loy - y", .is_flat = true, .within = 0b111011},
              {.equation = "y - hiy", .is_flat = true, .within = 0b110111},
              {.equation = "loz - z", .is_flat = true, .within = 0b101111},
              {.equation = "z - hiz", .is_flat = true, .within = 0b011111}},
    .corner_column = COLUMN_SHAPE,
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("lo", 1), VECTOR_COLUMNS("hi", 1)),
};

INLINE struct bounds box_bounds(const double *column) {
    return ball_around(column, 2, 0);
}

INLINE void slab_forms(number o, number d, number lo, number hi, struct form *form) {
    form[0] = (struct form){.h = half(negative(d)), .k = sub(lo, o)};
    form[1] = (struct form){.h = half(d), .k = sub(o, hi)};
}

INLINE void box_forms(triple o, triple d, const number *column, struct form *form) {
    slab_forms(o.x, d.x, column[0], column[3], form);
    slab_forms(o.y, d.y, column[1], column[4], form + 2);
    slab_forms(o.z, d.z, column[2], column[5], form + 4);
}

FIRST_FORM(box)
