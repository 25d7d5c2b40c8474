// The working precisions, and rounding to them.
#pragma once

enum precision { PRECISION_F32, PRECISION_F64, PRECISIONS };

static inline const char *precision_name(enum precision precision) {
    return precision == PRECISION_F32 ? "f32" : "f64";
}

// p, the bits of the significand.
static inline int precision_bits(enum precision precision) {
    return precision == PRECISION_F32 ? 24 : 53;
}

// The exponent of the largest finite number. That of the least normal one is 1 minus this.
static inline int precision_max_exponent(enum precision precision) {
    return precision == PRECISION_F32 ? 127 : 1023;
}

static inline double precision_round(enum precision precision, double x) {
    return precision == PRECISION_F32 ? (double)(float)x : x;
}

// False if no precision has this name. Letter case is ignored.
[[nodiscard]] bool precision_find(const char *name, enum precision *precision);
