#include "reports/base/decimal.h"
#include "reports/base/number.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

// False unless the text is digits with one point at most, few enough for 64-bit arithmetic.
static bool scan_decimal(const char *text, struct decimal *decimal) {
    constexpr int MOST_PLACES = 27; // 5^27 < 2^63
    const char *point = nullptr;
    const char *end = text;
    for (uint64_t digits = 0;; end++) {
        unsigned digit = (unsigned char)*end - (unsigned)'0';
        if (digit <= 9 && digits < UINT64_MAX / 10) {
            digits = 10 * digits + digit;
        } else if (*end == '.' && point == nullptr) {
            point = end;
        } else {
            *decimal = (struct decimal){digits, point != nullptr ? (int)(end - point - 1) : 0};
            return *end == '\0' && end - text > (point != nullptr) &&
                   decimal->places <= MOST_PLACES;
        }
    }
}

// One division gives 62 bits or more, and a last bit that says whether more follow, so converting
// them rounds once. It is several times quicker than strtod's long arithmetic.
static double round_decimal(struct decimal decimal, enum precision precision) {
    if (decimal.digits == 0) {
        return 0;
    }
    uint64_t divisor = power_of_five(decimal.places);
    int shift = 62 + __builtin_clzll(decimal.digits) - __builtin_clzll(divisor);
    uint128 dividend = shift >= 0 ? (uint128)decimal.digits << shift : decimal.digits;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (uint128)quotient * divisor != dividend;
    double rounded = !precision_is_wide(precision) ? (double)(float)quotient : (double)quotient;
    return ldexp(rounded, -(shift >= 0 ? shift : 0) - decimal.places);
}

// glibc 2.36 rounds some subnormals wrongly. A last bit that says whether more follow makes
// it safe to round twice.
static double read_subnormal(const char *text, enum precision precision) {
    MPFR_DECL_INIT(value, 64);
    int ternary = mpfr_strtofr(value, text, nullptr, 0, MPFR_RNDZ);
    if (ternary != 0 && mpfr_min_prec(value) < 64) {
        (ternary < 0 ? mpfr_nextabove : mpfr_nextbelow)(value);
    }
    return !precision_is_wide(precision) ? (double)mpfr_get_flt(value, MPFR_RNDN)
                                         : mpfr_get_d(value, MPFR_RNDN);
}

// `end` is where strtod stopped.
static bool is_read_whole(const char *text, const char *end) {
    bool has_suffix =
        end != text && (*end == 'f' || *end == 'F') && !isalpha((unsigned char)end[-1]);
    return end != text && end[has_suffix ? 1 : 0] == '\0';
}

bool number_is_written(const char *text) {
    char *end = nullptr;
    (void)strtod(text, &end);
    return is_read_whole(text, end);
}

bool number_may_be_grouped(const char *text) {
    text += *text == '-' || *text == '+';
    size_t whole = strspn(text, DIGITS);
    return whole >= 1 && whole <= 3 && text[0] != '0' &&
           (text[whole] == '.' || text[whole] == ',') && strspn(text + whole + 1, DIGITS) == 3 &&
           text[whole + 4] == '\0';
}

// A debugger shows a float's bits as 0x40000000, which C reads as 1073741824.
static const char *bit_pattern_fault(const char *text) {
    text += strspn(text, " \t+");
    size_t digits = strncasecmp(text, "0x", 2) == 0 ? strspn(text + 2, DIGITS "abcdefABCDEF") : 0;
    if ((digits != 8 && digits != 16) || text[2 + digits] != '\0') {
        return nullptr;
    }
    union {
        uint64_t bits;
        double x;
    } wide = {strtoull(text, nullptr, 16)};
    union {
        uint32_t bits;
        float x;
    } narrow = {(uint32_t)wide.bits};
    static thread_local char fault[256];
    snprintf(fault, sizeof fault,
             "may be the bits of an %s or a whole number; write %s for the first, or %" PRIu64
             " for the second",
             precision_name(digits == 8 ? PRECISION_F32 : PRECISION_F64),
             number_exact(digits == 8 ? (double)narrow.x : wide.x).text, wide.bits);
    return wide.bits != 0 ? fault : nullptr;
}

const char *number_read(const char *text, enum precision precision, double *x) {
    struct decimal decimal;
    if (scan_decimal(text + (text[0] == '-'), &decimal)) {
        *x = copysign(round_decimal(decimal, precision), text[0] == '-' ? -1 : 1);
        return nullptr;
    }
    const char *fault = bit_pattern_fault(text);
    if (fault != nullptr) {
        return fault;
    }
    bool narrow = !precision_is_wide(precision);
    char *end = nullptr;
    errno = 0;
    *x = narrow ? (double)strtof(text, &end) : strtod(text, &end);
    if (!is_read_whole(text, end)) {
        return strstr(text, "\u2212") != nullptr || strstr(text, "\u2013") != nullptr
                   ? "is not a number: its minus sign is typographic; type a plain -"
                   : "is not a number";
    }
    if (errno == ERANGE && isinf(*x)) {
        return narrow ? "is too large for f32" : "is too large for f64";
    }
    bool is_lost = errno == ERANGE && *x == 0;
    if (is_lost || (*x != 0 && fabs(*x) <= format_of(precision)->least_normal)) {
        *x = read_subnormal(text, precision);
        is_lost = *x == 0;
    }
    if (is_lost) {
        return narrow ? "is too small for f32, where it would be zero"
                      : "is too small for f64, where it would be zero";
    }
    return nullptr;
}

bool count_read(const char *text, uint64_t *count) {
    MPFR_DECL_INIT(value, 64); // a double would round large counts and seeds
    char *end = nullptr;
    bool is_exact = mpfr_strtofr(value, text, &end, 10, MPFR_RNDN) == 0;
    *count = mpfr_get_ui(value, MPFR_RNDN);
    return end != text && *end == '\0' && is_exact && mpfr_integer_p(value) &&
           mpfr_fits_ulong_p(value, MPFR_RNDN) && !number_may_be_grouped(text);
}
