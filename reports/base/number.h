// Numbers to and from text. They need the C locale, which the program never leaves.
#pragma once

#include "reference/precision.h"

#include <stddef.h>
#include <stdint.h>

constexpr int NUMBER_CAPACITY = 32;

// For use within one expression: printf("%s", number_exact(x).text).
struct number_text {
    char text[NUMBER_CAPACITY];
};

// Decimal digits that read back exactly as binary64. Every NaN is "nan". Returns the length.
size_t number_write(char text[NUMBER_CAPACITY], double x);
size_t count_write(char text[NUMBER_CAPACITY], uint64_t count);

struct number_text number_exact(double x);        // likewise, but 1e-300 too has few digits
struct number_text number_brief(double x);        // 0.5, 1730, 2.41e+09
struct number_text count_grouped(uint64_t count); // 1,000,000
struct number_text share_brief(uint64_t count, uint64_t total); // 0, 0.0021%, 31%

// Reads decimal or hex, with or without C's f suffix, and rounds it once. Returns nullptr, or what
// is wrong, in words that follow the number: "is too large for f32". They last until this thread's
// next call.
[[nodiscard]] const char *number_read(const char *text, enum precision precision, double *x);

// Whether the text has the form of a number, even of one that number_read refuses.
bool number_is_written(const char *text);

// Whether its one point or comma may be grouping thousands, as in 12.000 but not in 0.125.
bool number_may_be_grouped(const char *text);

// Reads a whole number, which may be written like 1e9, but not like 100.000.
[[nodiscard]] bool count_read(const char *text, uint64_t *count);
