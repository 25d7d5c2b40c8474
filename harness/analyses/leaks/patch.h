// A ray's patch is every triangle, where it meets the surface, that rounding could move it onto.
// docs/leaks.md says how far that is.
#pragma once

#include "harness/analyses/leaks/aim.h"

constexpr int MAX_PATCH = 4096;

// A ray counts only if its passage is clean. The others say what was within reach.
enum passage {
    PASSAGE_CLEAN,
    PASSAGE_FLAW,         // one of struct mesh_flaws
    PASSAGE_SILHOUETTE,   // or a second layer of the surface
    PASSAGE_TOO_DENSE,    // more than MAX_PATCH triangles
    PASSAGE_OUT_OF_RANGE, // the origin overflowed, or a corner is outside the ray's bounds
    PASSAGES,
};

// Bits for the faces that a patch turns to its ray. Both are set if its winding is mixed.
enum facing : unsigned { FACING_FRONT = 1 << 0, FACING_BACK = 1 << 1 };

struct patch {
    enum passage passage;
    unsigned facing;
    int count;
    uint32_t triangle[MAX_PATCH];
    uint64_t is_listed[]; // a bit for each triangle of the mesh
};

// For one thread and one mesh. The caller frees it.
struct patch *patch_new(const struct mesh *mesh);

// Its triangles are all there only if the passage is clean.
void patch_find(struct patch *patch, const struct aiming *aiming, const struct aimed_ray *ray);

// Why a ray does not count, in words that follow "rays that" or "it".
const char *passage_words(enum passage passage);
