#include "reports/base/number.h"

#include "reports/base/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): there are at most 23 places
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
