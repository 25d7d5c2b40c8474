// What the oracle knows of a case. It knows no contracts: truth.h applies those.
#pragma once

#include "reference/cases.h"

// Shifted by ROOT_FLAG_SHIFT for the second root.
constexpr uint64_t ROOT_EXISTS = 1 << 0;
constexpr uint64_t ROOT_ABOVE_MIN = 1 << 1;
constexpr uint64_t ROOT_AT_MIN = 1 << 2;
constexpr uint64_t ROOT_BELOW_MAX = 1 << 3;
constexpr uint64_t ROOT_AT_MAX = 1 << 4;
constexpr uint64_t ROOT_IS_ZERO = 1 << 5; // exactly, not by underflow
constexpr int ROOT_FLAG_SHIFT = 6;

constexpr uint64_t ROOTS_INVALID = 1 << 12;
constexpr uint64_t ROOTS_CONTAINED = 1 << 13;
constexpr uint64_t ROOTS_DOUBLE = 1 << 14;
// F < 0 before the first root, or everywhere if there is none.
constexpr uint64_t ROOTS_START_INSIDE = 1 << 15;

// A root's remainder is a multiple of 2^-REMAINDER_BITS ulp.
constexpr int REMAINDER_BITS = 11;
// The margin is cut toward zero to this many bits, which never takes it out of its band.
constexpr int MARGIN_BITS = 20;

struct roots {
    double t[2];         // ascending and correctly rounded; NaN if absent. A lone root is the first
    double remainder[2]; // root - t, in ulps of t; zero for f32 cases
    double margin;       // NaN if there is none; held within the normal range unless zero
    uint64_t flags;
};

struct root_columns {
    alignas(64) double t[2][STRIDE];
    double remainder[2][STRIDE];
    double margin[STRIDE];
    uint64_t flags[STRIDE];
};

struct roots roots_get(const struct root_columns *columns, int row);
void roots_put(struct root_columns *columns, int row, const struct roots *roots);

// No root and no margin.
struct roots roots_none(uint64_t flags);

// The same bits, any NaN being as good as another.
bool roots_equal(const struct roots *x, const struct roots *y);
