#pragma once

#include "reference/shapes/sphere_tmpl.h"

static const struct shape disc_shape = {
    .id = SHAPE_disc,
    .name = "disc",
    .kind = KIND_SURFACE,
    .form_count = 2,
    .piece_count = 1,
    .forms = {{.equation = "(P - c).n", .is_flat = true, .within = 0b10},
              {.equation = "|P - c|^2 - r^2"}},
    .centre_column = COLUMN_SHAPE,
    .axis_column = COLUMN_SHAPE + 3,
    .margin = MARGIN_OUTLINE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("c", 1), VECTOR_COLUMNS("n", 0), {"r", "r", 1}),
};

INLINE struct bounds disc_bounds(const double *column) {
    return ball_at(column, fabs(column[6]));
}

INLINE void disc_forms(triple o, triple d, const number *column, struct form *form) {
    form[0] = half_space_form(o, d, triple_at(column), triple_at(column + 3));
    form[1] = sphere_form_at(o, d, triple_at(column), column[6]);
}

FIRST_FORM(disc)
