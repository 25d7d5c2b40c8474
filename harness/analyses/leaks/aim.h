// Rays that are aimed at a mesh's shared edges and vertices.
#pragma once

#include "harness/rays/meshes/mesh.h"
#include "reference/cases.h"

enum aim { AIM_EDGE, AIM_VERTEX, AIMS };

static inline const char *aim_name(enum aim aim) {
    return aim == AIM_EDGE ? "edge" : "vertex";
}

struct aiming {
    const struct mesh *mesh; // which must have a shared edge
    uint64_t seed;
    double t_min, t_max;
};

struct aimed_ray {
    struct point o, d; // d is of unit length
    uint64_t number;
    enum aim aim;
    uint32_t triangle; // one that has the edge or vertex
    uint32_t shuffle;  // chooses the corner with which each triangle starts
};

// Rays are numbered from 1. Each depends on nothing but its number and the aiming.
struct aimed_ray aim_ray(const struct aiming *aiming, uint64_t number);

// The ray and any one triangle. Its winding is the mesh's, but it may start at any corner.
struct ray_case aimed_case(const struct aiming *aiming, const struct aimed_ray *ray,
                           uint32_t triangle);
