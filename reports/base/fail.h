// How the program ends when it cannot go on.
#pragma once

#include "reference/memory.h"
#include "reports/base/trouble.h"

// Prints "rayulp: MESSAGE" on stderr, runs the clean-ups and exits. Any thread may call it.
[[noreturn, gnu::format(printf, 2, 3)]]
void fail(enum status status, const char *format, ...);

[[noreturn]] void fail_with(const struct trouble *trouble);

// Has `fail` call `clean_up`, latest first. Adding one twice adds it once.
void fail_add_clean_up(void (*clean_up)(void));
