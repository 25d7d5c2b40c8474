// The file that --kernel names.
#pragma once

enum language { LANGUAGE_NONE, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_GLSL, LANGUAGE_LIBRARY };

// Told by the name's ending alone.
enum language language_of(const char *path);

// The file's name without its folder and ending. The caller frees it.
char *source_file_stem(const char *path);

// Refuses what is not an ordinary file that can be read.
void source_file_check(const char *path);

// The file's text, without a byte order mark. The caller frees it.
char *source_file_read(const char *path);
