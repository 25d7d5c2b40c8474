// The file that --kernel names.
#pragma once

#include <sys/types.h>

constexpr int MAX_SOURCE_MIB = 16;

// `endings` has spaces between them. Letter case is ignored.
bool source_file_ends_in(const char *path, const char *endings);

// The file's name without its folder and ending. The caller frees it.
char *source_file_stem(const char *path);

// Refuses what is not an ordinary file that can be read. Returns its size.
off_t source_file_check(const char *path);

// The file's text, without a byte order mark, as it was when it was first read: an edit during a
// run changes nothing. The caller frees it.
char *source_file_read(const char *path);
