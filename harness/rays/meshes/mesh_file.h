// A user's mesh, in any format that Assimp reads.
#pragma once

#include "harness/rays/meshes/mesh.h"

// A file that cannot be used ends the program with status 2. It forks, so call it before any thread
// has been started.
struct mesh *mesh_read(const char *path, enum precision precision);
