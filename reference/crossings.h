// What the oracle knows of a case: where the whole line crosses the shape, in order. It knows no
// contracts: truth.h applies those.
#pragma once

#include "reference/cases.h"

// A touch at a double root counts twice.
constexpr int MAX_CROSSINGS = 2;

// Each crossing has these, shifted by CROSSING_FLAG_SHIFT for each one before it.
constexpr uint64_t CROSSING_EXISTS = 1 << 0;
constexpr uint64_t CROSSING_ABOVE_MIN = 1 << 1;
constexpr uint64_t CROSSING_AT_MIN = 1 << 2;
constexpr uint64_t CROSSING_BELOW_MAX = 1 << 3;
constexpr uint64_t CROSSING_AT_MAX = 1 << 4;
constexpr uint64_t CROSSING_IS_ZERO = 1 << 5; // exactly, not by underflow
constexpr uint64_t CROSSING_FACES_FRONT = 1 << 6;
constexpr uint64_t CROSSING_FACES_BACK = 1 << 7;
constexpr uint64_t CROSSING_IS_TOUCH = 1 << 8;
constexpr uint64_t CROSSING_LEADS_INSIDE = 1 << 9; // from here to the next, the line is inside
// Only where t is a turning point, of ulp.h: the exact value is nearer to zero than t, or further.
constexpr uint64_t CROSSING_IS_NEARER = 1 << 10;
constexpr uint64_t CROSSING_IS_FURTHER = 1 << 11;
constexpr int CROSSING_FLAG_SHIFT = 12;

// The flags of the line as a whole come above those of its crossings.
constexpr uint64_t LINE_IS_INVALID = UINT64_C(1) << 60;
constexpr uint64_t LINE_IS_CONTAINED = UINT64_C(1) << 61;
constexpr uint64_t LINE_STARTS_INSIDE = UINT64_C(1) << 62; // before its first crossing, if any
constexpr uint64_t LINE_ONLY_TOUCHES = UINT64_C(1) << 63;  // it meets a solid, but not its interior
static_assert(MAX_CROSSINGS * CROSSING_FLAG_SHIFT <= 60);

constexpr uint64_t AN_ENTRY = CROSSING_FACES_FRONT | CROSSING_LEADS_INSIDE;
constexpr uint64_t AN_EXIT = CROSSING_FACES_BACK;
constexpr uint64_t A_TANGENT = CROSSING_FACES_FRONT | CROSSING_FACES_BACK | CROSSING_IS_TOUCH;

// The ways in which a line meets a solid. A single point counts twice.
constexpr uint64_t SOLID_ENTERED = AN_ENTRY | AN_EXIT << CROSSING_FLAG_SHIFT;
constexpr uint64_t SOLID_SLID_ALONG = SOLID_ENTERED | LINE_ONLY_TOUCHES | CROSSING_IS_TOUCH |
                                      CROSSING_IS_TOUCH << CROSSING_FLAG_SHIFT;
constexpr uint64_t SOLID_TOUCHED_AT_A_POINT =
    SOLID_SLID_ALONG | A_TANGENT | A_TANGENT << CROSSING_FLAG_SHIFT;

static inline bool crossing_has(uint64_t flags, int which, uint64_t flag) {
    return (flags >> (which * CROSSING_FLAG_SHIFT) & flag) != 0;
}

// For a crossing with these signs of t - t_min and t - t_max.
static inline uint64_t crossing_place(int to_min, int to_max) {
    return CROSSING_EXISTS | (to_min > 0 ? CROSSING_ABOVE_MIN : 0) |
           (to_min == 0 ? CROSSING_AT_MIN : 0) | (to_max < 0 ? CROSSING_BELOW_MAX : 0) |
           (to_max == 0 ? CROSSING_AT_MAX : 0);
}

// A crossing's remainder is a multiple of 2^-REMAINDER_BITS ulp.
constexpr int REMAINDER_BITS = 11;
// The margin is cut toward zero to this many bits, which never takes it out of its band.
constexpr int MARGIN_BITS = 20;

struct crossings {
    double t[MAX_CROSSINGS]; // ascending and correctly rounded; NaN if absent, as the last are
    double remainder[MAX_CROSSINGS]; // the exact t less that, in ulps of t; zero for f32 cases
    double margin; // NaN if there is none; held within the normal range unless zero
    uint64_t flags;
};

struct crossing_columns {
    alignas(64) double t[MAX_CROSSINGS][STRIDE];
    double remainder[MAX_CROSSINGS][STRIDE];
    double margin[STRIDE];
    uint64_t flags[STRIDE];
};

struct crossings crossings_get(const struct crossing_columns *columns, int row);
void crossings_put(struct crossing_columns *columns, int row, const struct crossings *crossings);

// No crossing and no margin.
struct crossings crossings_none(uint64_t flags);

// The same bits, any NaN being as good as another.
bool crossings_equal(const struct crossings *x, const struct crossings *y);
