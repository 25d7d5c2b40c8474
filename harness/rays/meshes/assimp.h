// Reading with Assimp, which is loaded only when this is called.
#pragma once

#include <stdio.h>

// Writes three of struct point for each triangle. If false, it has written only why it could not,
// in words that follow the file's name. It frees nothing: it is for a process that ends next.
[[nodiscard]] bool assimp_write_corners(const char *path, FILE *out);
