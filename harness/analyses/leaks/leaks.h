// Counts the rays that slip between a mesh's triangles, or hit more than one. It prints nothing.
#pragma once

#include "harness/analyses/leaks/patch.h"
#include "harness/engine/pool.h"

constexpr int WORST_LEAKS = 3;

struct leak_counts {
    uint64_t rays, leaks, doubles;
    uint64_t front_hits, back_hits; // rays that hit a patch which turns only that face to them
};

struct leak {
    uint64_t ray;
    uint32_t triangle; // that it truly meets
    double margin;     // on that triangle
};

// For one kernel and one aim.
struct leak_tally {
    struct leak_counts counts;
    int worst_count;
    struct leak worst[WORST_LEAKS + 1]; // the deepest inside a triangle first, and a place to spare
};

// For one mesh.
struct leak_results {
    uint64_t rays[PASSAGES];
    struct leak_tally kernel[MAX_KERNELS][AIMS]; // in the lineup's order
};

// For a pool of triangle kernels in the mesh's precision. It adds the rays to the progress bar. The
// caller frees the results.
struct leak_results *leaks_find(struct pool *pool, const struct aiming *aiming, uint64_t rays);

void leak_counts_add(struct leak_counts *sum, struct leak_counts part);
