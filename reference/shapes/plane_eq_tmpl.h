#pragma once

#include "reference/shapes/plane_tmpl.h"

static const struct shape plane_eq_shape = {
    .id = SHAPE_plane_eq,
    .name = "plane-eq",
    .form_count = 1,
    .piece_count = 1,
    .forms = {{.equation = "P.n + w", .is_flat = true}},
    .margin = MARGIN_COSINE,
    .axis_column = COLUMN_SHAPE,
    SHAPE_COLUMNS(VECTOR_COLUMNS("n", 0), {"w", "w", 1}),
};

// About its point nearest to the world's origin.
INLINE struct bounds plane_eq_bounds(const double *column) {
    const double *n = column;
    double length = length_of(n);
    double along = -column[3] / length;
    const double nearest[] = {n[0] / length * along, n[1] / length * along, n[2] / length * along};
    return ball_at(nearest, ENDLESS_REACH);
}

INLINE struct form plane_eq_form(triple o, triple d, const number *column) {
    triple n = triple_at(column);
    return flat_form(d, n, add(dot(o, n), column[3]));
}
