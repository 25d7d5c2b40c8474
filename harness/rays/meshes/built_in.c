#include "harness/rays/meshes/built_in.h"

#include "reference/memory.h"

#include <stdlib.h>

// The surface of a box of cells. `place` says where each of its lattice points goes.
struct lattice {
    int cells[3];
    struct point (*place)(const struct lattice *lattice, const int index[3]);
    struct point centre;
    double radius;
};

// Two triangles, which face outward.
static void put_square(const struct lattice *lattice, int axis, int side, int row, int column,
                       struct point corners[6]) {
    static const int steps[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    // Mixed diagonals give the vertices from four to eight triangles.
    int turn = (row * row + 3 * column * column + row * column) % 7 % 2;
    for (int i = 0; i < 6; i++) {
        const int *step = steps[(order[side == 1 ? i : 5 - i] + turn) % 4];
        int index[3];
        index[axis] = side * lattice->cells[axis];
        index[(axis + 1) % 3] = row + step[0];
        index[(axis + 2) % 3] = column + step[1];
        corners[i] = lattice->place(lattice, index);
    }
}

static struct mesh *mesh_of(struct lattice lattice, enum precision precision) {
    const int *cells = lattice.cells;
    int triangles = 4 * (cells[0] * cells[1] + cells[1] * cells[2] + cells[2] * cells[0]);
    struct point *corners = allocate((size_t)triangles, 3 * sizeof *corners);
    struct point *next = corners;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        for (int row = 0; row < cells[(axis + 1) % 3]; row++) {
            for (int column = 0; column < cells[(axis + 2) % 3]; column++, next += 6) {
                put_square(&lattice, axis, face % 2, row, column, next);
            }
        }
    }
    struct mesh *mesh = mesh_new(corners, (uint32_t)triangles, precision);
    free(corners);
    return mesh;
}

// From -1 to 1 on each axis.
static struct point on_cube(const struct lattice *lattice, const int index[3]) {
    struct point p;
    for (int axis = 0; axis < 3; axis++) {
        p.at[axis] = 2.0 * index[axis] / lattice->cells[axis] - 1;
    }
    return p;
}

// A rotation that leaves nothing square to an axis.
static struct point turned(struct point p) {
    static const struct point rows[3] = {{{2, 3, 6}}, {{3, -6, 2}}, {{6, 2, -3}}};
    return (struct point){
        {point_dot(rows[0], p) / 7, point_dot(rows[1], p) / 7, point_dot(rows[2], p) / 7}};
}

static struct point on_sphere(const struct lattice *lattice, const int index[3]) {
    return point_step(lattice->centre, lattice->radius,
                      turned(point_unit(on_cube(lattice, index))));
}

// The slices thin toward the middle. On one side of it they are needles, with one short edge. On
// the other a zigzag makes them caps, with one angle near 180 degrees.
static struct point on_sliced_cube(const struct lattice *lattice, const int index[3]) {
    struct point p = on_cube(lattice, index);
    for (int axis = 1; axis < 3; axis++) {
        p.at[axis] += p.at[axis] == 0 && p.at[0] > 0 && index[0] % 2 == 1 ? 0.25 : 0;
    }
    p.at[0] *= fabs(p.at[0]) + 0x1p-7;
    return turned(p);
}

struct mesh *mesh_sphere(enum precision precision, int cells, struct point centre, double radius) {
    return mesh_of((struct lattice){{cells, cells, cells}, on_sphere, centre, radius}, precision);
}

static struct mesh *fine_sphere(enum precision precision) {
    return mesh_sphere(precision, 64, (struct point){}, 1);
}

static struct mesh *slivers(enum precision precision) {
    return mesh_of((struct lattice){.cells = {1024, 2, 2}, .place = on_sliced_cube}, precision);
}

// So far out that its coordinates keep about 12 bits for its shape, in either precision.
static struct mesh *far_sphere(enum precision precision) {
    double distance = 0x1p-13 / format_of(precision)->unit_roundoff;
    return mesh_sphere(precision, 16, (struct point){{distance, -0.7 * distance, 0.3 * distance}},
                       1);
}

static struct mesh *grid(enum precision precision) {
    return mesh_of((struct lattice){.cells = {16, 16, 16}, .place = on_cube}, precision);
}

const struct built_in_mesh built_in_meshes[BUILT_IN_MESHES] = {
    {"sphere", fine_sphere},
    {"slivers", slivers},
    {"far", far_sphere},
    {"grid", grid},
};
