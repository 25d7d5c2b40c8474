#include "harness/rays/meshes/mesh.h"

#include "reference/cases.h"
#include "reference/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// For each key, the index of the first that has the same bytes.
static uint32_t *find_first_equals(const void *keys, size_t size, uint32_t count) {
    const char *bytes = keys;
    size_t slots = 2 * (size_t)count + 1;
    uint32_t *table = allocate(slots, sizeof *table); // an index plus one; zero is empty
    uint32_t *first = allocate((size_t)count + 1, sizeof *first);
    for (uint32_t i = 0; i < count; i++) {
        const char *key = bytes + i * size;
        size_t slot = XXH3_64bits(key, size) % slots;
        while (table[slot] != 0 && memcmp(bytes + (table[slot] - 1) * size, key, size) != 0) {
            slot = (slot + 1) % slots;
        }
        table[slot] = table[slot] != 0 ? table[slot] : i + 1;
        first[i] = table[slot] - 1;
    }
    free(table);
    return first;
}

static bool points_equal(struct point p, struct point q) {
    return p.at[0] == q.at[0] && p.at[1] == q.at[1] && p.at[2] == q.at[2];
}

// A face with one vertex twice, as at a sphere's poles, keeps no other faces apart.
static uint32_t round_and_drop_collapsed(struct point *corners, uint32_t triangles,
                                         enum precision precision) {
    struct point *kept = corners;
    for (struct point *p = corners; p < corners + 3 * (size_t)triangles; p += 3) {
        for (int i = 0; i < 9; i++) {
            double *x = &p[i / 3].at[i % 3];
            *x = precision_round(precision, *x) + 0.0; // which turns -0 into 0
        }
        if (!points_equal(p[0], p[1]) && !points_equal(p[1], p[2]) && !points_equal(p[2], p[0])) {
            memmove(kept, p, 3 * sizeof *p);
            kept += 3;
        }
    }
    return (uint32_t)((kept - corners) / 3);
}

static void weld(struct mesh *mesh, const struct point *corners) {
    uint32_t count = 3 * mesh->triangle_count;
    uint32_t *vertex_of = mesh->vertex_of = find_first_equals(corners, sizeof *corners, count);
    for (uint32_t corner = 0; corner < count; corner++) {
        vertex_of[corner] =
            vertex_of[corner] == corner ? mesh->vertex_count++ : vertex_of[vertex_of[corner]];
    }
    mesh->vertex = allocate((size_t)mesh->vertex_count + 1, sizeof *mesh->vertex);
    for (uint32_t corner = 0; corner < count; corner++) {
        struct vertex *from = &mesh->vertex[vertex_of[corner]];
        struct vertex *to = &mesh->vertex[vertex_of[corner_after(corner)]];
        double length = point_length(point_sub(corners[corner_after(corner)], corners[corner]));
        from->position = corners[corner];
        from->longest_edge = fmax(from->longest_edge, length);
        to->longest_edge = fmax(to->longest_edge, length);
    }
}

static double diagonal_of(const struct mesh *mesh) {
    struct point lo = mesh->vertex->position;
    struct point hi = lo;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            lo.at[axis] = fmin(lo.at[axis], mesh->vertex[i].position.at[axis]);
            hi.at[axis] = fmax(hi.at[axis], mesh->vertex[i].position.at[axis]);
        }
    }
    return point_length(point_sub(hi, lo));
}

static bool has_no_area(const struct point corner[3], enum precision precision) {
    struct ray_case one = {shape_at(SHAPE_triangle), precision, {[COLUMN_D] = 1}};
    memcpy(&one.value[COLUMN_SHAPE], corner, 3 * sizeof *corner);
    return case_is_invalid(&one);
}

// For each edge, the first that has the same ends.
static uint32_t *find_first_sides(const struct mesh *mesh) {
    uint32_t count = 3 * mesh->triangle_count;
    uint64_t *ends = allocate((size_t)count + 1, sizeof *ends);
    for (uint32_t edge = 0; edge < count; edge++) {
        uint64_t from = mesh->vertex_of[edge];
        uint64_t to = mesh->vertex_of[corner_after(edge)];
        ends[edge] = from < to ? from << 32 | to : to << 32 | from;
    }
    uint32_t *first = find_first_equals(ends, sizeof *ends, count);
    free(ends);
    return first;
}

static void join_edges(struct mesh *mesh, const struct point *corners) {
    uint32_t count = 3 * mesh->triangle_count;
    uint32_t *first = find_first_sides(mesh);
    uint32_t *faces = allocate((size_t)count + 1, sizeof *faces);
    bool *is_degenerate = allocate((size_t)mesh->triangle_count + 1, sizeof *is_degenerate);
    mesh->across = allocate((size_t)count + 1, sizeof *mesh->across);
    mesh->shared_edge = allocate((size_t)count / 2 + 1, sizeof *mesh->shared_edge);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        is_degenerate[triangle] = has_no_area(&corners[3 * (size_t)triangle], mesh->precision);
        mesh->flaws.degenerate_faces += is_degenerate[triangle];
    }
    for (uint32_t edge = 0; edge < count; edge++) {
        faces[first[edge]]++;
        mesh->across[edge] = NO_EDGE;
    }
    for (uint32_t edge = 0; edge < count; edge++) {
        uint32_t other = first[edge];
        mesh->flaws.border_edges += faces[edge] == 1;
        mesh->flaws.branching_edges += faces[edge] > 2;
        if (other != edge && faces[other] == 2 && !is_degenerate[edge / 3] &&
            !is_degenerate[other / 3]) {
            mesh->across[edge] = other;
            mesh->across[other] = edge;
            mesh->shared_edge[mesh->shared_edge_count++] = edge;
        }
    }
    free(is_degenerate);
    free(faces);
    free(first);
}

// Walks round the corner's vertex, whichever way each triangle is wound. Returns how many triangles
// bring it back, or zero if it comes to an edge that is not shared.
static uint32_t closed_fan_size(const struct mesh *mesh, uint32_t corner) {
    uint32_t size = 1;
    for (uint32_t edge = mesh->across[corner]; edge != NO_EDGE; size++) {
        if (edge / 3 == corner / 3) {
            return size;
        }
        bool starts_here = mesh->vertex_of[edge] == mesh->vertex_of[corner];
        edge = mesh->across[starts_here ? corner_after(corner_after(edge)) : corner_after(edge)];
    }
    return 0;
}

static void find_inner_vertices(struct mesh *mesh) {
    uint32_t count = 3 * mesh->triangle_count;
    uint32_t *faces = allocate((size_t)mesh->vertex_count + 1, sizeof *faces);
    uint32_t *shared = allocate((size_t)mesh->vertex_count + 1, sizeof *shared);
    mesh->inner_corner = allocate((size_t)mesh->vertex_count + 1, sizeof *mesh->inner_corner);
    for (uint32_t corner = 0; corner < count; corner++) {
        faces[mesh->vertex_of[corner]]++;
        shared[mesh->vertex_of[corner]] += mesh->across[corner] != NO_EDGE;
        shared[mesh->vertex_of[corner_after(corner)]] += mesh->across[corner] != NO_EDGE;
    }
    // Vertices are numbered in the order of their first corners.
    for (uint32_t corner = 0, vertex = 0; corner < count; corner++) {
        if (mesh->vertex_of[corner] != vertex) {
            continue;
        }
        if (closed_fan_size(mesh, corner) == faces[vertex]) {
            mesh->vertex[vertex].is_inner = true;
            mesh->inner_corner[mesh->inner_vertex_count++] = corner;
        } else {
            mesh->flaws.pinched_vertices += shared[vertex] == 2 * faces[vertex];
        }
        vertex++;
    }
    free(shared);
    free(faces);
}

struct mesh *mesh_new(struct point *corners, uint32_t triangles, enum precision precision) {
    struct mesh *mesh = allocate(1, sizeof *mesh);
    mesh->precision = precision;
    mesh->given_triangles = triangles;
    mesh->triangle_count = round_and_drop_collapsed(corners, triangles, precision);
    mesh->flaws.degenerate_faces = triangles - mesh->triangle_count;
    weld(mesh, corners);
    mesh->diagonal = diagonal_of(mesh);
    join_edges(mesh, corners);
    find_inner_vertices(mesh);
    return mesh;
}

void mesh_free(struct mesh *mesh) {
    free(mesh->vertex);
    free(mesh->vertex_of);
    free(mesh->across);
    free(mesh->shared_edge);
    free(mesh->inner_corner);
    free(mesh);
}
