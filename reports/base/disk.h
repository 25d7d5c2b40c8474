// The steps of writing to disk. They return, and files.h has those that end the program instead.
#pragma once

#include "reports/base/text.h"
#include "reports/base/trouble.h"

#define DRAFT_PREFIX ".rayulp.partial-"

// Whether the nearest folder that exists, at or above `path`, can be written. If not, see errno.
[[nodiscard]] bool disk_can_write(const char *path);

// Creates the file, and returns once it is on disk. If false, see errno.
[[nodiscard]] bool disk_write(const char *path, const struct text *content);

// As mkdir -p, for the folder that holds `path`.
[[nodiscard]] bool disk_make_parents(const char *path, struct trouble *trouble);

// Makes a folder beside `path`, named with the prefix and random digits, and returns its path for
// the caller to free. If nullptr, see errno.
[[nodiscard]] char *disk_make_draft(const char *path, const char *prefix);

// Takes the slashes off the end of a path that is not empty.
void path_trim(char *path);

// As rm -r. It follows no links, and failing is no error.
void file_remove_tree(const char *path);
