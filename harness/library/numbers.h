// The caller's arrays, whose numbers are floats or doubles. A public case is CASE_NUMBERS of them,
// in the order of our columns. Converting a float is right only in our floating-point state.
#pragma once

#include "harness/library/include/librayulp.h"
#include "reference/cases.h"

#include <string.h>

constexpr size_t CASE_NUMBERS = COLUMN_SHAPE + RAYULP_MAX_SHAPE_NUMBERS;

static_assert(MAX_COLUMNS <= CASE_NUMBERS, "a longer public case would change the ABI");
static_assert(sizeof(rayulp_case_f32) == CASE_NUMBERS * sizeof(float) &&
              offsetof(rayulp_case_f32, d) == COLUMN_D * sizeof(float) &&
              offsetof(rayulp_case_f32, t_min) == COLUMN_T_MIN * sizeof(float) &&
              offsetof(rayulp_case_f32, shape) == COLUMN_SHAPE * sizeof(float));

static inline double number_at(const void *array, enum precision precision, size_t index) {
    return precision_is_wide(precision) ? ((const double *)array)[index]
                                        : (double)((const float *)array)[index];
}

static inline void number_put(void *array, enum precision precision, size_t index, double x) {
    if (precision_is_wide(precision)) {
        ((double *)array)[index] = x;
    } else {
        ((float *)array)[index] = (float)x;
    }
}

// Into array[first] and on. The numbers that the shape does not have are left as they are.
static inline void cases_put(void *array, size_t first, const struct cases *cases) {
    const enum precision precision = cases->precision;
    const size_t columns = (size_t)shape_case_columns(cases->shape);
    for (size_t row = 0; row < (size_t)cases->count; row++) {
        for (size_t column = 0; column < columns; column++) {
            number_put(array, precision, (first + row) * CASE_NUMBERS + column,
                       cases->column[column][row]);
        }
    }
}

// So many rays keep every count and percentile within 64 bits.
constexpr uint64_t MOST_RAYS = 1'000'000'000'000'000;
