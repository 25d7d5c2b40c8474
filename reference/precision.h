// The working precisions: each one's number format, and rounding to it.
#pragma once

#include <stddef.h>

enum precision { PRECISION_F32, PRECISION_F64, PRECISIONS };

struct number_format {
    const char *name;
    const char *c_type;      // and GLSL's
    const char *glsl_prefix; // of its vectors and matrices
    size_t bytes;
    int bits;         // p, of the significand
    int max_exponent; // of the largest finite number. The least normal one has 1 minus this
    int digits;       // the decimal ones that tell all its numbers apart
    double unit_roundoff, least_normal, least_subnormal;
    // Cases are held in doubles. These leave a narrow format bits to spare, and a wide one none.
    bool is_wide;
};

static inline const struct number_format *format_of(enum precision precision) {
    static const struct number_format formats[PRECISIONS] = {
        {"f32", "float", "", sizeof(float), 24, 127, 9, 0x1p-24, 0x1p-126, 0x1p-149, false},
        {"f64", "double", "d", sizeof(double), 53, 1023, 17, 0x1p-53, 0x1p-1022, 0x1p-1074, true},
    };
    return &formats[precision];
}

static inline const char *precision_name(enum precision precision) {
    return format_of(precision)->name;
}

static inline int precision_bits(enum precision precision) {
    return format_of(precision)->bits;
}

static inline bool precision_is_wide(enum precision precision) {
    return format_of(precision)->is_wide;
}

static inline double precision_round(enum precision precision, double x) {
    return precision_is_wide(precision) ? x : (double)(float)x;
}

// False if no precision has this name. Letter case is ignored.
[[nodiscard]] bool precision_find(const char *name, enum precision *precision);
