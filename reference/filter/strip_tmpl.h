// What the filter's passes hand to each other. Each goes over a strip of rows. Kept apart, their
// loops are short enough for the processor to overlap their iterations.
#pragma once

#include "reference/filter/estimate_tmpl.h"
#include "reference/filter/load_tmpl.h"

#define STAGE_NAME(name) VECTOR_NAME(PASTE(name, FILTER_STAGE))

constexpr int STRIP = 64; // one word of a row_set

struct coefficients {
    struct estimate a, h, k, discriminant;
};

// Tidies the form, and returns h if it is flat, else its discriminant.
INLINE number estimate_form(bool is_flat, struct form *form, struct coefficients *out) {
    form->h = tidy(form->h);
    form->k = tidy(form->k);
    out->h = estimate_of(form->h);
    out->k = estimate_of(form->k);
    if (is_flat) {
        return form->h;
    }
    form->a = tidy(form->a);
    number discriminant = tidy(discriminant_of(form));
    out->a = estimate_of(form->a);
    out->discriminant = estimate_of(discriminant);
    return discriminant;
}

INLINE lane_bits flag_where(lane_mask condition, uint64_t flag) {
    return (lane_bits)condition & flag;
}

// Both return the rows of the strip that are decided.

// Solves one form as if it were a whole shape. It sets all but the margins.
uint64_t STAGE_NAME(solve_strip)(bool is_flat, const struct coefficients *strip,
                                 const struct cases *cases, int first,
                                 struct crossing_columns *crossings);

uint64_t STAGE_NAME(filter_bounded)(const struct cases *cases, int first,
                                    struct crossing_columns *crossings);
