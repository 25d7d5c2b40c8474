// Turns a batch's columns into rows of `width` numbers, which is a multiple of four. It goes a
// square of vectors at a time, and so may write up to three rows more than `count`.
#pragma once

#include "reference/cases.h"

// The rows were last in the worker's cache, and stores would wait for them one line at a time.
constexpr int PREFETCH_VECTORS = 128;

typedef float four_floats __attribute__((vector_size(4 * sizeof(float)), may_alias));
typedef double two_doubles __attribute__((vector_size(2 * sizeof(double)), may_alias));

static inline four_floats zip_low(four_floats x, four_floats y) {
    return (four_floats){x[0], y[0], x[1], y[1]};
}

static inline four_floats zip_high(four_floats x, four_floats y) {
    return (four_floats){x[2], y[2], x[3], y[3]};
}

static inline void transpose_floats(four_floats *rows, const float (*columns)[STRIDE], int width,
                                    int count) {
    for (int row = 0; row < count; row += 4, rows += width) {
        four_floats *to = rows;
        for (int column = 0; column < width; column += 4, to++) {
            four_floats a = *(const four_floats *)&columns[column][row];
            four_floats b = *(const four_floats *)&columns[column + 1][row];
            four_floats c = *(const four_floats *)&columns[column + 2][row];
            four_floats d = *(const four_floats *)&columns[column + 3][row];
            __builtin_prefetch(rows + PREFETCH_VECTORS + column, 1);
            to[0] = zip_low(zip_low(a, c), zip_low(b, d));
            to[width / 4] = zip_high(zip_low(a, c), zip_low(b, d));
            to[width / 2] = zip_low(zip_high(a, c), zip_high(b, d));
            to[width / 4 * 3] = zip_high(zip_high(a, c), zip_high(b, d));
        }
    }
}

static inline void transpose_doubles(two_doubles *rows, const double (*columns)[STRIDE], int width,
                                     int count) {
    for (int row = 0; row < count; row += 2, rows += width) {
        two_doubles *to = rows;
        for (int column = 0; column < width; column += 2, to++) {
            two_doubles a = *(const two_doubles *)&columns[column][row];
            two_doubles b = *(const two_doubles *)&columns[column + 1][row];
            __builtin_prefetch(rows + PREFETCH_VECTORS + column, 1);
            to[0] = (two_doubles){a[0], b[0]};
            to[width / 2] = (two_doubles){a[1], b[1]};
        }
    }
}
