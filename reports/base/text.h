// Strings, and a growing buffer for output that is built apart and written at once.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// The caller frees what these return.
[[nodiscard, gnu::format(printf, 1, 2), gnu::returns_nonnull]]
char *string_format(const char *format, ...);
[[nodiscard, gnu::format(printf, 1, 0), gnu::returns_nonnull]]
char *string_format_list(const char *format, va_list arguments);
[[nodiscard, gnu::returns_nonnull]]
char *string_copy(const char *string);

// Whether a list with spaces between its words has this one.
bool string_has_word(const char *list, const char *word);

// All zero is empty. `bytes` ends in a NUL once anything has been added.
struct text {
    char *bytes;
    size_t length, capacity;
};

// Makes room for `more` bytes and a NUL, and returns where they go.
char *text_reserve(struct text *text, size_t more);

void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
[[gnu::format(printf, 2, 3)]]
void text_add_format(struct text *text, const char *format, ...);

// With the digits to read back exactly as binary64.
void text_add_number(struct text *text, double x);

// As one word of a shell command, quoted if it has to be.
void text_add_shell_word(struct text *text, const char *word);

// The text so far, which may be "".
const char *text_string(const struct text *text);

void text_free(struct text *text);
