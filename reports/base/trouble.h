// What went wrong, from code that must return because the library uses it too.
#pragma once

enum status {
    STATUS_DONE = 0,
    STATUS_CHECK_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_TROUBLE = 3, // I/O, a user's kernel died, the audit failed
};

// All zero is none. The caller frees the message.
struct trouble {
    enum status status;
    char *message;
};

// Both return false, for the caller to return.
[[gnu::format(printf, 3, 4)]]
bool trouble_set(struct trouble *trouble, enum status status, const char *format, ...);
// "cannot write PATH: " and what errno says.
bool trouble_writing(struct trouble *trouble, const char *path);
