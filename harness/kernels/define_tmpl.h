// FORMULA turns a function of one ray into a built-in kernel.
#pragma once

#include "harness/kernels/real_tmpl.h"

#include <string.h>

INLINE struct ray load_ray(const real *row) {
#define AT(column) row[(size_t)(column) * STRIDE]
    return (struct ray){{AT(COLUMN_O), AT(COLUMN_O + 1), AT(COLUMN_O + 2)},
                        {AT(COLUMN_D), AT(COLUMN_D + 1), AT(COLUMN_D + 2)},
                        AT(COLUMN_T_MIN),
                        AT(COLUMN_T_MAX)};
}

// The compiler drops the loads that a shape does not use.
INLINE struct columns load_shape(const real *row) {
    static_assert(MAX_SHAPE_COLUMNS == 16);
#define THREE(column)                                                                              \
    AT(COLUMN_SHAPE + (column)), AT(COLUMN_SHAPE + (column) + 1), AT(COLUMN_SHAPE + (column) + 2)
    return (struct columns){
        {THREE(0), THREE(3), THREE(6), THREE(9), THREE(12), AT(COLUMN_SHAPE + 15)}};
#undef THREE
#undef AT
}

// What a filter says of a ray that it cannot decide, in place of 0 or 1.
constexpr int HIT_UNSURE = 2;

// The first such row from `row` on, or BATCH.
INLINE int next_unsure(const struct answers *answers, int row) {
    const size_t size = sizeof answers->hit[0];
    const char *found = memchr(&answers->hit[row], HIT_UNSURE, (size_t)(BATCH - row) * size);
    return found == nullptr ? BATCH : (int)((size_t)(found - (const char *)answers->hit) / size);
}

#define SOLVE(function, columns, row)                                                              \
    const struct columns shape = load_shape((const real *)(columns) + (row));                      \
    const struct hit hit = function(load_ray((const real *)(columns) + (row)), &shape)

#define ROW_SOLVER(function)                                                                       \
    INLINE void function##_row(const void *restrict columns, int row,                              \
                               struct answers *restrict answers) {                                 \
        SOLVE(function, columns, row);                                                             \
        answers->hit[row] = hit.is_hit;                                                            \
        answers->t[row] = (double)hit.t;                                                           \
    }

// A loop that mixes widths gets half-length vectors from clang, and with SSE2 alone gets none from
// gcc. There the answers are converted in a second loop, which elsewhere only costs time.
#if (defined(__clang__) && REAL_BITS == 32) || (defined(__SSE2__) && !defined(__SSE4_2__))
#define BATCH_SOLVER(function)                                                                     \
    static void function##_batch(const void *restrict columns, struct answers *restrict answers) { \
        real is_hit[BATCH], t[BATCH];                                                              \
        for (int row = 0; row < BATCH; row++) {                                                    \
            SOLVE(function, columns, row);                                                         \
            is_hit[row] = hit.is_hit == HIT_UNSURE ? (real)HIT_UNSURE : hit.is_hit ? 1 : (real)0;  \
            t[row] = hit.t;                                                                        \
        }                                                                                          \
        for (int row = 0; row < BATCH; row++) {                                                    \
            answers->hit[row] = (int32_t)is_hit[row];                                              \
            answers->t[row] = (double)t[row];                                                      \
        }                                                                                          \
    }
#else
#define BATCH_SOLVER(function)                                                                     \
    static void function##_batch(const void *restrict columns, struct answers *restrict answers) { \
        for (int row = 0; row < BATCH; row++) {                                                    \
            function##_row(columns, row, answers);                                                 \
        }                                                                                          \
    }
#endif

#define FORMULA_OF(function) VECTOR_NAME(PASTE(function##_formula, REAL_BITS))

#define TABLE_ENTRY(function, ...)                                                                 \
    const struct formula FORMULA_OF(function) = {                                                  \
        .solve_batch = function##_batch, .solve_row = function##_row, __VA_ARGS__}

// The function is `struct hit function(struct ray ray, const struct columns *shape)`. What follows
// it are the fields of struct formula.
#define FORMULA(function, ...)                                                                     \
    ROW_SOLVER(function) BATCH_SOLVER(function) TABLE_ENTRY(function, __VA_ARGS__)

// For a function with a rare slow path, which cannot be vectorised. A batch goes through
// `filter`, the fast path alone, and only the rows where that says HIT_UNSURE go through the
// function.
#define FILTERED_FORMULA(function, filter, ...)                                                    \
    ROW_SOLVER(filter)                                                                             \
    BATCH_SOLVER(filter)                                                                           \
    ROW_SOLVER(function)                                                                           \
    static void function##_batch(const void *restrict columns, struct answers *restrict answers) { \
        filter##_batch(columns, answers);                                                          \
        for (int row = next_unsure(answers, 0); row < BATCH; row = next_unsure(answers, row)) {    \
            function##_row(columns, row, answers);                                                 \
        }                                                                                          \
    }                                                                                              \
    TABLE_ENTRY(function, __VA_ARGS__)
