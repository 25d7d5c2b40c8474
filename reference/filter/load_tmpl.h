// From the columns of one vector of cases to their form, in ball arithmetic.
#pragma once

#define ARITHMETIC "reference/filter/ball_tmpl.h"

#include "reference/filter/ball_tmpl.h"
#include "reference/shapes/form_tmpl.h"

INLINE number load_number(const double *first, size_t stride, size_t column) {
    return ball_of(lanes_load(first + column * stride));
}

INLINE triple load_triple(const double *first, size_t stride, size_t column) {
    return (triple){load_number(first, stride, column), load_number(first, stride, column + 1),
                    load_number(first, stride, column + 2)};
}

static_assert(MAX_SHAPE_COLUMNS == 16, "LOAD_CASE loads each column by name");

// The compiler drops the loads that a shape does not use.
#define LOAD_FOUR(first, stride, column)                                                           \
    load_number(first, stride, COLUMN_SHAPE + (column)),                                           \
        load_number(first, stride, COLUMN_SHAPE + (column) + 1),                                   \
        load_number(first, stride, COLUMN_SHAPE + (column) + 2),                                   \
        load_number(first, stride, COLUMN_SHAPE + (column) + 3)

// The arguments that a shape's functions take: o, d and its columns.
#define LOAD_CASE(first, stride)                                                                   \
    load_triple(first, stride, COLUMN_O), load_triple(first, stride, COLUMN_D),                    \
        (const number[MAX_SHAPE_COLUMNS]) {                                                        \
        LOAD_FOUR(first, stride, 0), LOAD_FOUR(first, stride, 4), LOAD_FOUR(first, stride, 8),     \
            LOAD_FOUR(first, stride, 12)                                                           \
    }
#define LOAD_FORM(name, first, stride) name##_form(LOAD_CASE(first, stride))
