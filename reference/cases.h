// Cases, one at a time and in column batches. Every number is held as a double, which an f32 case
// fills with a value that a float holds exactly.
#pragma once

#include "reference/precision.h"
#include "reference/shape.h"

#include <stdint.h>

constexpr int BATCH = 256;
// The padding keeps the columns out of each other's cache sets.
constexpr int STRIDE = BATCH + 16;
constexpr int BATCH_WORDS = BATCH / 64;

// Each pair of a shape and a precision is a kind of case.
constexpr int CASE_KINDS = +SHAPES * PRECISIONS;

static inline int case_kind(const struct shape *shape, enum precision precision) {
    return (int)shape->id * PRECISIONS + (int)precision;
}

struct ray_case {
    const struct shape *shape;
    enum precision precision;
    double value[MAX_COLUMNS];
};

// Loops run in whole vectors, so the rows past `count` must be initialised, to anything.
struct cases {
    alignas(64) double column[MAX_COLUMNS][STRIDE];
    uint64_t ray[BATCH]; // each case's number in its family or file, from 1
    const struct shape *shape;
    enum precision precision;
    int count;
};

static inline uint64_t batches_for(uint64_t rays) {
    return (rays + BATCH - 1) / BATCH;
}

// How many of the rays fall to this batch.
static inline int batch_rows(uint64_t rays, uint64_t index) {
    return rays - index * BATCH < BATCH ? (int)(rays - index * BATCH) : BATCH;
}

// A set of a batch's rows.
struct row_set {
    uint64_t word[BATCH_WORDS];
};

static inline bool row_set_has(const struct row_set *set, int row) {
    return (set->word[row / 64] >> (row % 64) & 1) != 0;
}

static inline int row_set_count(const struct row_set *set) {
    int count = 0;
    for (int word = 0; word < BATCH_WORDS; word++) {
        count += __builtin_popcountll(set->word[word]);
    }
    return count;
}

// The rows of one word of a row_set that lie below `count`.
static inline uint64_t rows_below(int count, int word) {
    int rows = count - 64 * word;
    return rows >= 64 ? UINT64_MAX : rows <= 0 ? 0 : (UINT64_C(1) << rows) - 1;
}

// Removes the lowest row from one word of a row_set, and returns it.
static inline int rows_take(uint64_t *rows, int word) {
    int row = 64 * word + __builtin_ctzll(*rows);
    *rows &= *rows - 1;
    return row;
}

struct ray_case cases_get(const struct cases *cases, int row);

// Adds a row to a batch that is empty, or that has room and the same shape and precision.
void cases_append(struct cases *cases, const struct ray_case *one, uint64_t ray);

// A NaN or infinity among the ray's or shape's numbers, a zero d, n or u, a box with lo above hi, a
// triangle with no area, or a capped shape with no length.
bool case_is_invalid(const struct ray_case *one);
bool cases_row_is_invalid(const struct cases *cases, int row);
