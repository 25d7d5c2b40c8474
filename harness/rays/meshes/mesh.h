// A triangle mesh, and how its triangles join. Corner 3t + i is the i-th of triangle t, and an edge
// has the number of the corner that it starts from.
#pragma once

#include "harness/rays/meshes/point.h"
#include "reference/precision.h"

#include <stdint.h>

constexpr uint32_t MAX_TRIANGLES = 5'000'000;
constexpr uint32_t NO_EDGE = UINT32_MAX;

struct vertex {
    struct point position;
    double longest_edge;
    bool is_inner; // its triangles make one closed fan
};

// Where a mesh is no plain surface.
struct mesh_flaws {
    uint32_t border_edges;     // with one face
    uint32_t branching_edges;  // with more than two
    uint32_t degenerate_faces; // with no area
    uint32_t pinched_vertices; // where closed fans meet
};

struct mesh {
    enum precision precision;
    uint32_t given_triangles;
    uint32_t triangle_count; // without those that have one vertex twice
    uint32_t vertex_count;
    struct vertex *vertex;
    uint32_t *vertex_of; // by corner
    // By edge: the same edge in its other triangle. NO_EDGE unless it has two, both with an area.
    uint32_t *across;
    uint32_t shared_edge_count, inner_vertex_count;
    uint32_t *shared_edge;  // one side of each
    uint32_t *inner_corner; // one corner at each inner vertex
    double diagonal;        // of the bounding box
    struct mesh_flaws flaws;
};

// From three finite corners for each triangle, which it rounds and rearranges in place. Those that
// are then equal become one vertex.
struct mesh *mesh_new(struct point *corners, uint32_t triangles, enum precision precision);
void mesh_free(struct mesh *mesh);

static inline uint32_t corner_after(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline const struct vertex *mesh_vertex_at(const struct mesh *mesh, uint32_t corner) {
    return &mesh->vertex[mesh->vertex_of[corner]];
}
