#include "reports/base/number.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

// Writes the digits so that they end just before `end`, and returns their start.
static char *digits_before(char *end, uint64_t count) {
    do {
        *--end = (char)('0' + count % 10);
        count /= 10;
    } while (count != 0);
    return end;
}

size_t count_write(char text[NUMBER_CAPACITY], uint64_t count) {
    char digits[NUMBER_CAPACITY];
    const char *start = digits_before(digits + sizeof digits, count);
    size_t length = (size_t)(digits + sizeof digits - start);
    memcpy(text, start, length);
    text[length] = '\0';
    return length;
}

// digits / 10^places
struct decimal {
    uint64_t digits;
    int places;
};

static uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t square = 5; exponent > 0; exponent /= 2, square *= square) {
        power *= exponent % 2 != 0 ? square : 1;
    }
    return power;
}

// The shortest decimal strictly nearer to x than to its neighbours, for 2^-20 <= x < 2^53. There
// the scaled value fits 128 bits, which is several times quicker than printf's long arithmetic.
static struct decimal shortest_decimal(double x) {
    int exponent = 0;
    uint64_t significand = (uint64_t)(frexp(x, &exponent) * 0x1p53);
    int places = 16 - (((exponent + 1023) * 1233 >> 12) - 309); // gives 17 to 19 digits
    uint64_t five_power = power_of_five(places);
    int shift = 53 - exponent - places + 4;
    uint128 scaled = (uint128)significand * five_power << 4;
    uint128 reach = (uint128)five_power << 3;
    uint128 reach_below = significand == UINT64_C(1) << 52 ? reach / 2 : reach;
    uint64_t too_low = (uint64_t)((scaled - reach_below) >> shift);
    uint64_t highest = (uint64_t)((scaled + reach - 1) >> shift);
    uint64_t digits = (uint64_t)(scaled >> shift);
    bool rounds_up = (scaled >> (shift - 1) & 1) != 0;
    for (; highest / 10 > too_low / 10; places--) {
        rounds_up = digits % 10 >= 5;
        digits /= 10;
        highest /= 10;
        too_low /= 10;
    }
    digits += digits == too_low || (rounds_up && digits < highest);
    return (struct decimal){digits, places};
}

static size_t write_decimal(char *text, struct decimal decimal) {
    char padded[2 * NUMBER_CAPACITY];
    memset(padded, '0', sizeof padded);
    char *end = padded + NUMBER_CAPACITY;
    char *start = digits_before(end, decimal.digits);
    char *point = end - decimal.places;
    start = start < point ? start : point - 1;
    size_t length = (size_t)(point - start);
    memcpy(text, start, length);
    if (decimal.places > 0) {
        text[length++] = '.';
        memcpy(text + length, point, (size_t)decimal.places);
        length += (size_t)decimal.places;
    }
    text[length] = '\0';
    return length;
}

size_t number_write(char text[NUMBER_CAPACITY], double x) {
    if (x == 0 || (fabs(x) >= 0x1p-20 && fabs(x) < 0x1p53)) {
        size_t sign = signbit(x) ? 1 : 0;
        text[0] = '-';
        return sign +
               write_decimal(text + sign, x == 0 ? (struct decimal){} : shortest_decimal(fabs(x)));
    }
    return (size_t)strfromd(text, NUMBER_CAPACITY, "%.17g", isnan(x) ? fabs(x) : x);
}

struct number_text number_exact(double x) {
    struct number_text number;
    number_write(number.text, x);
    struct number_text shorter;
    strfromd(shorter.text, sizeof shorter.text, "%.15g", x);
    return strchr(number.text, 'e') != nullptr && strtod(shorter.text, nullptr) == x ? shorter
                                                                                     : number;
}

struct number_text number_brief(double x) {
    struct number_text number;
    bool is_whole = fabs(x) >= 999.5 && fabs(x) < 1e6;
    strfromd(number.text, sizeof number.text, is_whole ? "%.0f" : "%.3g", isnan(x) ? fabs(x) : x);
    return number;
}

struct number_text count_grouped(uint64_t count) {
    char digits[NUMBER_CAPACITY];
    size_t length = count_write(digits, count);
    struct number_text number = {""};
    char *next = number.text;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    return number;
}

struct number_text share_brief(uint64_t count, uint64_t total) {
    struct number_text number = {"0"};
    if (count > 0) {
        double percent = 100.0 * (double)count / (double)total;
        int places = percent >= 9.95 ? 0 : 1 - (int)floor(log10(percent));
        snprintf(number.text, sizeof number.text, "%.*f%%", places, percent);
    }
    return number;
}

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

const char *number_read(const char *text, enum precision precision, double *x) {
    struct decimal decimal;
    if (scan_decimal(text + (text[0] == '-'), &decimal)) {
        *x = copysign(round_decimal(decimal, precision), text[0] == '-' ? -1 : 1);
        return nullptr;
    }
    bool narrow = !precision_is_wide(precision);
    char *end = nullptr;
    errno = 0;
    *x = narrow ? (double)strtof(text, &end) : strtod(text, &end);
    bool has_suffix =
        end != text && (*end == 'f' || *end == 'F') && !isalpha((unsigned char)end[-1]);
    if (end == text || end[has_suffix ? 1 : 0] != '\0') {
        return "is not a number";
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
           mpfr_fits_ulong_p(value, MPFR_RNDN);
}
