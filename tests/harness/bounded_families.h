// What the families promise of bounded shapes alone, for the tests in families.c.
#pragma once

#include "reference/memory.h"
#include "tests/harness/family_rays.h"

static const double *column_of(const struct ray *ray, const char *name) {
    return &ray->one.value[shape_find_case_column(generator.shape, name)];
}

static bool has_column(const char *name) {
    return shape_find_case_column(generator.shape, name) >= 0;
}

static void expect_every_piece(void) {
    int pieces = generator.shape->piece_count;
    for (int piece = 0; piece < pieces; piece++) {
        EXPECT_SHARE(0.6 / pieces, 1, ray->piece == piece);
    }
}

// How many forms are nearly zero where the line first crosses the shape, or halfway along a chord
// that is very short.
static int forms_at_crossing(const struct ray *ray) {
    const double *t = ray->roots.t;
    double place = t[1] - t[0] < 0.125 ? 0.5 * (t[0] + t[1]) : t[0];
    struct ray_case probe = ray->one;
    for (int i = 0; i < 3; i++) {
        probe.value[COLUMN_O + i] += place * probe.value[COLUMN_D + i];
    }
    double height[MAX_FORMS];
    find_heights(probe, height);
    int count = 0;
    for (int i = 0; i < generator.shape->form_count; i++) {
        count += fabs(height[i]) < 0x1p-11;
    }
    return count;
}

static bool only_just_hits(const struct ray *ray) {
    return ray->hits && ray->roots.margin < 0x1p-14;
}

// One form is zero on a silhouette, two on an edge or a rim, and three at a corner or a seam.
static void check_outline(void) {
    bool has_corners = is_shape(SHAPE_triangle) || is_shape(SHAPE_box);
    int at_edge = is_shape(SHAPE_capsule) ? 3 : 2;
    EXPECT_SHARE(0.015, 1, only_just_hits(ray) && forms_at_crossing(ray) == at_edge);
    if (!is_shape(SHAPE_disc)) {
        EXPECT_SHARE(0.02, 1,
                     only_just_hits(ray) && forms_at_crossing(ray) == (has_corners ? 3 : 1));
    }
    if (!is_flat()) {
        EXPECT_SHARE(0.02, 0.125,
                     ray->roots.t[1] - ray->roots.t[0] > 0.125 && ray->roots.margin > 0x1p-8 &&
                         forms_at_crossing(ray) == at_edge);
    }
}

static int flat_axes(const struct ray *ray) {
    const double *lo = column_of(ray, "lox");
    return (lo[0] == lo[3]) + (lo[1] == lo[4]) + (lo[2] == lo[5]);
}

static bool is_finite(const struct ray *ray) {
    bool all = true;
    for (int column = 0; column < shape_case_columns(generator.shape); column++) {
        all &= column_is_bound(column) || isfinite(ray->one.value[column]);
    }
    return all;
}

// The line lies in the plane of a flat piece.
static bool is_in_a_plane(const struct ray *ray) {
    struct exact_pool *pool = exact_pool_new();
    struct outline outline = exact_outline(pool, &ray->one);
    bool is_in = false;
    for (int i = 0; i < generator.shape->piece_count; i++) {
        is_in |= generator.shape->forms[i].is_flat && exact_sign(outline.form[i].h) == 0 &&
                 exact_sign(outline.form[i].k) == 0;
    }
    exact_pool_free(pool);
    return is_in;
}

static bool meets(const struct ray *ray) {
    return crossing_is(ray, 0, CROSSING_EXISTS) || (ray->roots.flags & LINE_IS_CONTAINED) != 0;
}

static bool touches_once(const struct ray *ray) {
    return crossing_is(ray, 0, CROSSING_IS_TOUCH) && !(ray->roots.t[0] < ray->roots.t[1]);
}

static void check_bounded_degenerate(void) {
    const struct shape *shape = generator.shape;
    EXPECT_SHARE(0.05, 1, ray->hits && touches_once(ray));
    EXPECT_SHARE(0.04, 1,
                 ray->hits && crossing_is(ray, 0, CROSSING_IS_TOUCH) && forms_at_crossing(ray) > 1);
    if (shape->kind == KIND_SOLID) {
        EXPECT_SHARE(0.02, 1, crossing_is(ray, 0, CROSSING_IS_TOUCH) && !touches_once(ray));
    }
    if (shape->forms[shape->piece_count - 1].is_flat) {
        EXPECT_SHARE(0.02, 1, is_valid(ray) && is_in_a_plane(ray) && meets(ray));
        EXPECT_SHARE(0.02, 1, is_valid(ray) && is_in_a_plane(ray) && !meets(ray));
    }
    if (shape->corner_column != NO_COLUMN) {
        EXPECT_SOME(flat_axes(ray) == 1 && ray->hits);
    }
    if (is_shape(SHAPE_box)) {
        EXPECT_SOME(flat_axes(ray) == 3 && ray->hits);
    }
    if (is_shape(SHAPE_capsule)) {
        EXPECT_SOME(distance(column_of(ray, "ax"), column_of(ray, "bx")) == 0 && ray->hits);
    } else if (!is_shape(SHAPE_disc)) {
        EXPECT_SHARE(0.01, 0.04, is_finite(ray) && length_at(ray, COLUMN_D) > 0 && !is_valid(ray));
    }
    static const char *const radii[] = {"r", "ra", "rb"};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        if (has_column(radii[i])) {
            EXPECT_SOME(*column_of(ray, radii[i]) < 0 && ray->hits);
            EXPECT_SOME(*column_of(ray, radii[i]) == 0 && ray->hits);
        }
    }
}

static bool has_zero_times_infinity(const struct ray *ray, int axis, const char *corner) {
    const double *value = ray->one.value;
    return isnan((column_of(ray, corner)[axis] - value[COLUMN_O + axis]) *
                 (1 / value[COLUMN_D + axis]));
}

static void check_slabs(void) {
    for (int axis = 0; axis < 3; axis++) {
        for (int sign = 0; sign < 2; sign++) {
            EXPECT_SOME(has_zero_times_infinity(ray, axis, "lox") &&
                        (signbit(ray->one.value[COLUMN_D + axis]) != 0) == sign);
            EXPECT_SOME(has_zero_times_infinity(ray, axis, "hix") &&
                        (signbit(ray->one.value[COLUMN_D + axis]) != 0) == sign);
        }
    }
    EXPECT_SOME(has_zero_times_infinity(ray, 0, "lox") && ray->hits);
}

// How many of the box's faces cut the quadric: F has both signs on a grid over the face.
static int cutting_faces(const struct ray *ray) {
    const double *q = column_of(ray, "qxx");
    const double *box = column_of(ray, "lox");
    int faces = 0;
    for (int face = 0; face < 6; face++) {
        int inside = 0;
        for (int i = 0; i < 17 * 17; i++) {
            const int sixteenths[] = {face < 3 ? 0 : 16, i % 17, i / 17};
            double p[3];
            for (int j = 0; j < 3; j++) {
                int axis = (face + j) % 3;
                p[axis] = box[axis] + (box[3 + axis] - box[axis]) * sixteenths[j] / 16;
            }
            inside += p[0] * (q[0] * p[0] + q[3] * p[1] + q[5] * p[2] + q[6]) +
                          p[1] * (q[1] * p[1] + q[4] * p[2] + q[7]) + p[2] * (q[2] * p[2] + q[8]) +
                          q[9] <
                      0;
        }
        faces += inside > 0 && inside < 17 * 17;
    }
    return faces;
}

// Of the second-order part: zero for a cylinder or a paraboloid, and negative for a cone.
static double determinant(const struct ray *ray) {
    const double *q = column_of(ray, "qxx");
    return q[0] * q[1] * q[2] +
           (q[3] * q[4] * q[5] - q[0] * q[4] * q[4] - q[1] * q[5] * q[5] - q[2] * q[3] * q[3]) / 4;
}

static void check_vessels(void) {
    EXPECT_ALL(cutting_faces(ray) == 1 || cutting_faces(ray) == 2);
    EXPECT_SHARE(0.15, 0.25, cutting_faces(ray) == 2 && fabs(determinant(ray)) < 1e-4); // tubes
    EXPECT_SHARE(0.35, 0.45, cutting_faces(ray) == 2 && determinant(ray) < -0.1); // and nappes
    EXPECT_SHARE(0.15, 0.25, cutting_faces(ray) == 1 && determinant(ray) > 0.1);  // lenses
}

static void check_pinned_family(void) {
    solve_rays(BATCH);
    EXPECT_ALL(is_valid(ray));
    for (int column = 0; column < generator.shape->column_count; column++) {
        if ((generator.pinned >> column & 1) != 0) {
            EXPECT_ALL(ray->one.value[COLUMN_SHAPE + column] == generator.pin[column]);
        }
    }
    switch (generator.family->id) {
    case FAMILY_typical:
        EXPECT_SHARE(0.55, 0.93, ray->hits);
        break;
    case FAMILY_grazing:
        EXPECT_SHARE(0.12, 0.65, ray->roots.margin >= 0 && ray->roots.margin < 0x1p-9);
        EXPECT_SHARE(0.12, 0.5, ray->roots.margin < 0 && ray->roots.margin > -0x1p-9);
        break;
    case FAMILY_inside:
        EXPECT_ALL(ray->k < 0);
        break;
    case FAMILY_planet:
        EXPECT_ALL(ray->k > 0);
        break;
    case FAMILY_t_max:
        EXPECT_SHARE(0.85, 1, ray->hits);
        break;
    default:
        EXPECT_SOME(meets(ray));
    }
}

// Whether the family keeps them all.
static bool pin_groups(unsigned groups, const double *scene) {
    const struct shape *shape = generator.shape;
    bool are_kept =
        generator.family->id != FAMILY_scaled && generator.family->id != FAMILY_degenerate;
    for (int column = COLUMN_SHAPE; column < shape_case_columns(shape); groups >>= 1) {
        struct column_group group = shape_group_at(shape, column);
        if ((groups & 1) != 0) {
            generator.pinned |= ((1U << group.count) - 1) << (column - COLUMN_SHAPE);
            are_kept &= !family_moves(generator.family, group.name);
        }
        column += group.count;
    }
    for (int column = 0; column < shape->column_count; column++) {
        generator.pin[column] = precision_round(generator.precision, scene[column]);
    }
    return are_kept;
}

TEST(any_of_a_bounded_shapes_groups_may_be_pinned) {
    static const struct {
        enum shape_id shape;
        unsigned first_groups, last_groups; // sets of them
        double scene[MAX_SHAPE_COLUMNS];
    } scenes[] = {
        {SHAPE_triangle, 1, 7, {10, 0, 3, 40, 0, 3, 10, 0, 20}},
        {SHAPE_triangle, 7, 7, {0.001, 0.002, 0, 0.003, -0.001, 0.001, 0, 0, 0.002}},
        {SHAPE_box, 1, 3, {-3, 5, 0.1, 30, 6, 9}},
        {SHAPE_disc, 1, 7, {5, -6, 7, 0, 2, 0, -0.25}},
        {SHAPE_capsule, 1, 7, {0, 1, 0, 0, 9, 0, 0.125}},
        {SHAPE_capsule, 3, 3, {1, 2, 3, 1, 2, 3}},
        {SHAPE_capped_cylinder, 1, 7, {1, 2, 3, 1.5, 2, 2.5, 4}},
        {SHAPE_capped_cone, 1, 15, {0, 0, 0, 0, 0, 5, 2, 0}},
        // A tube, a lens, and a ball of which nothing is cut off.
        {SHAPE_clipped_quadric, 1, 7, {1, 1, 0, 0, 0, 0, 0, 0, 0, -1, -2, -2, 0, 2, 2, 5}},
        {SHAPE_clipped_quadric, 7, 7, {1, 1, 1, 0, 0, 0, 0, 0, -20, 0, -9, -9, -1, 9, 9, 1}},
        {SHAPE_clipped_quadric, 7, 7, {1, 1, 1, 0, 0, 0, 0, 0, 0, -1, -99, -99, -99, 99, 99, 99}},
    };
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        for (unsigned groups = scenes[i].first_groups; groups <= scenes[i].last_groups; groups++) {
            for (enum family_id id = 0; id < FAMILIES; id++) {
                generator = generator_of(shape_at(scenes[i].shape),
                                         (enum precision)((groups + (unsigned)i) % PRECISIONS),
                                         family_at(id), 3, vector_set_widest());
                if (family_suits(generator.family, generator.shape) &&
                    pin_groups(groups, scenes[i].scene)) {
                    check_pinned_family();
                }
            }
        }
    }
}
