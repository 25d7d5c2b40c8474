// How the program ends when it cannot go on, and memory that is there or ends it.
#pragma once

#include <stddef.h>

enum status {
    STATUS_DONE = 0,
    STATUS_CHECK_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_TROUBLE = 3, // I/O, a user's kernel died, the audit failed
};

// Prints "rayulp: MESSAGE" on stderr, runs the clean-ups and exits. Any thread may call it.
[[noreturn, gnu::format(printf, 2, 3)]]
void fail(enum status status, const char *format, ...);

// Has `fail` call `clean_up`, latest first. Adding one twice adds it once.
void fail_add_clean_up(void (*clean_up)(void));

// Zeroed, and aligned for any vector.
[[nodiscard, gnu::returns_nonnull, gnu::malloc]]
void *allocate(size_t count, size_t size);

// As reallocarray.
[[nodiscard, gnu::returns_nonnull]]
void *reallocate(void *memory, size_t count, size_t size);

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
