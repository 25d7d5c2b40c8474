#include "harness/analyses/leaks/aim.h"

#include <Random123/threefry.h>
#include <string.h>

// In lengths of the longest edge at the target. The nearest origin leaves all the triangles there
// well in front of it. The furthest is twice the mesh's diagonal, held within the other two.
constexpr double NEAREST = 4;
constexpr double LEAST_FURTHEST = 0x1p6;
constexpr double MOST_FURTHEST = 0x1p16;

struct ray_draws {
    uint32_t target, along, kind, shuffle, heading[3], distance;
};

static struct ray_draws draws_of(uint64_t seed, uint64_t number) {
    threefry4x64_ctr_t bits =
        threefry4x64((threefry4x64_ctr_t){{number}}, (threefry4x64_key_t){{seed}});
    struct ray_draws draws;
    static_assert(sizeof draws == sizeof bits);
    memcpy(&draws, &bits, sizeof draws);
    return draws;
}

// Strictly between 0 and 1, and never a half.
static double fraction(uint32_t word) {
    return (word + 0.5) * 0x1p-32;
}

static uint32_t pick(uint32_t word, uint32_t count) {
    return (uint32_t)((uint64_t)word * count >> 32);
}

// One in eight lies along an axis, and one in eight in a plane of two axes. Those pass exactly
// through vertices, and through edges that are square to the axes.
static struct point heading_of(const struct ray_draws *draws) {
    struct point heading;
    int axis = (int)(draws->kind % 3);
    uint32_t kind = pick(draws->kind, 8);
    for (int i = 0; i < 3; i++) {
        bool is_zero = (kind == 0 && i != axis) || (kind == 1 && i == axis);
        heading.at[i] = is_zero ? 0 : fraction(draws->heading[i]) - 0.5;
    }
    return point_unit(heading);
}

// Each octave is as likely as the next.
static double distance_of(const struct aiming *aiming, double edge, uint32_t word) {
    double furthest =
        fmin(fmax(2 * aiming->mesh->diagonal, LEAST_FURTHEST * edge), MOST_FURTHEST * edge);
    double place = fraction(word) * ilogb(furthest / (NEAREST * edge));
    return fmax(aiming->t_min, 0) + ldexp(NEAREST * edge * (1 + place - floor(place)), (int)place);
}

static struct point rounded(enum precision precision, struct point p) {
    for (int axis = 0; axis < 3; axis++) {
        p.at[axis] = precision_round(precision, p.at[axis]);
    }
    return p;
}

struct aimed_ray aim_ray(const struct aiming *aiming, uint64_t number) {
    const struct mesh *mesh = aiming->mesh;
    struct ray_draws draws = draws_of(aiming->seed, number);
    bool is_at_vertex = number % 2 == 0 && mesh->inner_vertex_count > 0;
    uint32_t corner = is_at_vertex
                          ? mesh->inner_corner[pick(draws.target, mesh->inner_vertex_count)]
                          : mesh->shared_edge[pick(draws.target, mesh->shared_edge_count)];
    const struct vertex *from = mesh_vertex_at(mesh, corner);
    const struct vertex *to = is_at_vertex ? from : mesh_vertex_at(mesh, corner_after(corner));
    // The ends of an edge are left to the rays that are aimed at vertices.
    double along = (1 + 14 * fraction(draws.along)) / 16;
    struct point edge = point_sub(to->position, from->position);
    struct point target = point_step(from->position, along, edge);

    struct point heading = heading_of(&draws);
    double distance =
        distance_of(aiming, fmax(from->longest_edge, to->longest_edge), draws.distance);
    struct point o = rounded(mesh->precision, point_step(target, -distance, heading));
    // Aiming again undoes the rounding of both points, which is coarse far from the world's origin.
    struct point d = point_step(point_sub(from->position, o), along, edge);
    for (int axis = 0; axis < 3; axis++) {
        d.at[axis] = heading.at[axis] == 0 ? 0 : d.at[axis];
    }
    return (struct aimed_ray){.o = o,
                              .d = rounded(mesh->precision, point_unit(d)),
                              .number = number,
                              .aim = is_at_vertex ? AIM_VERTEX : AIM_EDGE,
                              .triangle = corner / 3,
                              .shuffle = draws.shuffle};
}

struct ray_case aimed_case(const struct aiming *aiming, const struct aimed_ray *ray,
                           uint32_t triangle) {
    struct ray_case one = {shape_at(SHAPE_triangle),
                           aiming->mesh->precision,
                           {[COLUMN_T_MIN] = aiming->t_min, [COLUMN_T_MAX] = aiming->t_max}};
    memcpy(&one.value[COLUMN_O], &ray->o, sizeof ray->o);
    memcpy(&one.value[COLUMN_D], &ray->d, sizeof ray->d);
    uint32_t first =
        threefry2x32((threefry2x32_ctr_t){{triangle}}, (threefry2x32_key_t){{ray->shuffle}}).v[0];
    uint32_t corner = 3 * triangle + first % 3;
    for (int i = 0; i < 3; i++, corner = corner_after(corner)) {
        memcpy(&one.value[COLUMN_SHAPE + 3 * i], &mesh_vertex_at(aiming->mesh, corner)->position,
               sizeof(struct point));
    }
    return one;
}
