// The meshes that need no file. Each is closed, and has no flaws.
#pragma once

#include "harness/rays/meshes/mesh.h"

struct built_in_mesh {
    const char *name;
    struct mesh *(*make)(enum precision precision);
};

constexpr int BUILT_IN_MESHES = 4;
extern const struct built_in_mesh built_in_meshes[BUILT_IN_MESHES];

// A cube with `cells` squares along each side, blown up into a sphere.
struct mesh *mesh_sphere(enum precision precision, int cells, struct point centre, double radius);
