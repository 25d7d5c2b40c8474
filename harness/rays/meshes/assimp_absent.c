#include "harness/rays/meshes/assimp.h"

bool assimp_write_corners(const char *, FILE *out) {
    fputs("this rayulp was built without Assimp; install it, and build with -Dassimp=enabled", out);
    return false;
}
