// Looks along the ray, and spreads from the triangle that was aimed at across every edge that
// rounding could put on the ray's other side.
#include "harness/analyses/leaks/patch.h"

#include "reference/memory.h"

// The reach, in roundoffs of a corner's distance from the ray's origin plus its distance from the
// world's. Shearing moves a corner by up to 6 of them, and a triple product errs by about 12.
constexpr double REACH = 16;
// What the binary64 arithmetic here may add to that.
constexpr double OWN_ERROR = 16 * 0x1p-53;

// The ray is at x = y = 0.
struct view {
    const struct aiming *aiming;
    struct point o, x, y, d;
    double reach; // for each unit of distance
};

struct seen_triangle {
    int facing;          // 1 for the back, -1 for the front, 0 if rounding could make it either
    bool is_near;        // no edge surely shuts the ray out
    bool is_in_doubt[3]; // rounding could put the ray on either side of this edge
    bool is_near_flaw;   // at a vertex
    bool is_in_range;
    int winding; // its edges' share of the patch's winding number about the ray
};

static struct view view_along(const struct aiming *aiming, const struct aimed_ray *ray) {
    struct point d = point_unit(ray->d);
    struct point other =
        fabs(d.at[0]) < 0.5 ? (struct point){{1, 0, 0}} : (struct point){{0, 1, 0}};
    struct point x = point_unit(point_cross(other, d));
    double roundoff = format_of(aiming->mesh->precision)->unit_roundoff;
    return (struct view){aiming, ray->o, x, point_cross(d, x), d, REACH * roundoff + OWN_ERROR};
}

static int facing_of(const struct view *view, struct point ab, struct point ac) {
    struct point n = point_cross(ab, ac);
    double rise = point_dot(n, view->d);
    double doubt = view->reach * point_length(n) + OWN_ERROR * point_length(ab) * point_length(ac);
    return (rise > doubt) - (rise < -doubt);
}

static struct seen_triangle see(const struct view *view, uint32_t triangle) {
    struct seen_triangle seen = {.is_near = true, .is_in_range = true};
    struct point p[3];
    double x[3];
    double y[3];
    double reach[3];
    for (uint32_t i = 0; i < 3; i++) {
        const struct vertex *vertex = mesh_vertex_at(view->aiming->mesh, 3 * triangle + i);
        p[i] = vertex->position;
        struct point offset = point_sub(p[i], view->o);
        x[i] = point_dot(offset, view->x);
        y[i] = point_dot(offset, view->y);
        reach[i] = view->reach * (point_length(offset) + point_length(p[i]));
        double t = point_dot(offset, view->d);
        seen.is_in_range &= t > view->aiming->t_min && t < view->aiming->t_max;
        seen.is_near_flaw |= !vertex->is_inner && x[i] * x[i] + y[i] * y[i] <= reach[i] * reach[i];
    }
    seen.facing = facing_of(view, point_sub(p[1], p[0]), point_sub(p[2], p[0]));
    for (int i = 0, j = 1; i < 3; i++, j = (j + 1) % 3) {
        // An edge's two triangles get exactly opposite shares of the winding number. What is left
        // comes from the patch's outline, which is too far from the ray for rounding to matter.
        double side = x[i] * y[j] - y[i] * x[j];
        seen.winding += seen.facing *
                        ((y[i] <= 0 && y[j] > 0 && side > 0) - (y[j] <= 0 && y[i] > 0 && side < 0));
        // By its length in space, since a triple product's error does not shrink as it turns away.
        double doubt = fmax(reach[i], reach[j]) * point_length(point_sub(p[j], p[i]));
        seen.is_in_doubt[i] = fabs(side) <= doubt;
        seen.is_near &= seen.facing * side >= -doubt;
    }
    return seen;
}

struct patch *patch_new(const struct mesh *mesh) {
    return allocate(1, sizeof(struct patch) + (mesh->triangle_count / 64 + 1) * sizeof(uint64_t));
}

// False if there is no room.
static bool list(struct patch *patch, uint32_t triangle) {
    uint64_t bit = UINT64_C(1) << triangle % 64;
    if ((patch->is_listed[triangle / 64] & bit) != 0) {
        return true;
    }
    if (patch->count == MAX_PATCH) {
        return false;
    }
    patch->is_listed[triangle / 64] |= bit;
    patch->triangle[patch->count++] = triangle;
    return true;
}

static enum passage cross_edge(struct patch *patch, const struct view *view, uint32_t edge,
                               int facing) {
    const struct mesh *mesh = view->aiming->mesh;
    uint32_t other = mesh->across[edge];
    if (other == NO_EDGE) {
        return PASSAGE_FLAW;
    }
    struct seen_triangle beyond = see(view, other / 3);
    bool is_wound_alike = mesh->vertex_of[other] != mesh->vertex_of[edge];
    if (beyond.facing != (is_wound_alike ? facing : -facing)) {
        return PASSAGE_SILHOUETTE;
    }
    return !beyond.is_near || list(patch, other / 3) ? PASSAGE_CLEAN : PASSAGE_TOO_DENSE;
}

static enum passage spread(struct patch *patch, const struct view *view) {
    int winding = 0;
    for (int i = 0; i < patch->count; i++) {
        struct seen_triangle seen = see(view, patch->triangle[i]);
        enum passage passage = !seen.is_in_range   ? PASSAGE_OUT_OF_RANGE
                               : seen.is_near_flaw ? PASSAGE_FLAW
                               : seen.facing == 0  ? PASSAGE_SILHOUETTE
                                                   : PASSAGE_CLEAN;
        for (uint32_t j = 0; j < 3 && passage == PASSAGE_CLEAN; j++) {
            if (seen.is_in_doubt[j]) {
                passage = cross_edge(patch, view, 3 * patch->triangle[i] + j, seen.facing);
            }
        }
        if (passage != PASSAGE_CLEAN) {
            return passage;
        }
        patch->facing |= seen.facing < 0 ? FACING_FRONT : FACING_BACK;
        winding += seen.winding;
    }
    // With no fold, this is how often the ray passes through. A saddle can wind round it twice.
    return winding == 1 ? PASSAGE_CLEAN : PASSAGE_SILHOUETTE;
}

void patch_find(struct patch *patch, const struct aiming *aiming, const struct aimed_ray *ray) {
    while (patch->count > 0) {
        patch->is_listed[patch->triangle[--patch->count] / 64] = 0;
    }
    patch->facing = 0;
    list(patch, ray->triangle);
    struct view view = view_along(aiming, ray);
    patch->passage = spread(patch, &view);
}

const char *passage_words(enum passage passage) {
    static const char *const words[PASSAGES] = {
        [PASSAGE_FLAW] = "came within rounding of a border or other flaw",
        [PASSAGE_SILHOUETTE] = "came within rounding of a silhouette",
        [PASSAGE_TOO_DENSE] = "came within rounding of more than 4,096 triangles",
        [PASSAGE_OUT_OF_RANGE] = "could not start clear of the triangles there",
    };
    static_assert(MAX_PATCH == 4096);
    return words[passage];
}
