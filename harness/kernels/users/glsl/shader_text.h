// A shader with the files that it includes, as one text. OpenGL has no #include of its own.
#pragma once

#include "harness/kernels/users/common/words.h"
#include "reports/base/text.h"

// The lines of `code` are numbered from 1.
struct shader_text {
    struct text code; // without comments, #version and #line
    // For each stretch of the code, a line "LINE LINE_IN_FILE FILE".
    struct text origins;
    int version;  // that #version names, or 0
    bool says_es; // after the version
};

// Includes are sought beside the file that names them, and then in the folders. One that is not
// found becomes an #error, since only the driver knows whether an #if skips it.
struct shader_text shader_text_read(const char *path, const struct words *folders);
void shader_text_free(struct shader_text *text);

// The file that this line of the code came from, which the caller frees, and the line there.
// `origins` may end at an empty line.
char *shader_text_origin(const char *origins, long *line);
