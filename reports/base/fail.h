// How the program ends when it cannot go on.
#pragma once

#include "reference/memory.h"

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
