// Writing to disk and to the standard output. A failure ends the program with status 3.
#pragma once

#include "reports/base/disk.h"

// "cannot write PATH: " and what errno says.
[[noreturn]] void fail_writing(const char *path);

// Refuses a path that holds a folder, a device or the like.
void file_check_ordinary(const char *path);

// Fails unless the nearest folder that exists, at or above `path`, can be written.
void file_check_can_write(const char *path);

// Creates the file, and returns once it is on disk. `shown` names it in a message.
void file_write(const char *path, const char *shown, const struct text *content);

// Replaces the file whole or not at all. It keeps its permissions, and a link to it stays a link.
void file_replace(const char *path, const struct text *content);

// As mkdir -p, for the folder that holds `path`.
void file_make_parents(const char *path);

// Writes the text and empties it.
void stdout_write(struct text *text);

// Flushes the standard output.
void stdout_finish(void);
