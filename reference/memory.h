// Memory that is always there.
#pragma once

#include <stddef.h>

// Whatever links this code defines what happens when it is not.
[[noreturn]] void memory_exhausted(void);

// Zeroed, and aligned for any vector.
[[nodiscard, gnu::returns_nonnull, gnu::malloc]]
void *allocate(size_t count, size_t size);

// As reallocarray.
[[nodiscard, gnu::returns_nonnull]]
void *reallocate(void *memory, size_t count, size_t size);

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
