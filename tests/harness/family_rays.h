// A family's rays, with what is exactly true of each, for the tests in families.c.
#pragma once

#include "harness/rays/generator.h"
#include "reference/exact_form.h"
#include "reference/oracle.h"
#include "tests/support/test.h"

#include <math.h>

constexpr int RAYS = 8 * BATCH;

struct ray {
    struct ray_case one;
    struct crossings roots;
    int a, h; // signs, of the piece that the origin is nearest to along the ray
    int k;    // the origin is outside (1), on the surface (0) or inside (-1)
    bool hits;
    double height; // set by measure_heights, as is the piece that it is measured from
    int piece;
};

static struct generator generator;
static struct ray rays[RAYS];
static int ray_count;
static double mpfr_share;

// The share of rays for which the condition, on `ray`, holds is within these limits.
#define EXPECT_SHARE(least, most, condition)                                                       \
    do {                                                                                           \
        int count = 0;                                                                             \
        for (const struct ray *ray = rays; ray < rays + ray_count; ray++) {                        \
            count += (condition) ? 1 : 0;                                                          \
        }                                                                                          \
        if (count < (least) * ray_count || count > (most) * ray_count) {                           \
            fail_test("%s %s %s, pins %#x: %d of %d rays have %s",                                 \
                      precision_name(generator.precision), generator.shape->name,                  \
                      generator.family->name, generator.pinned, count, ray_count, #condition);     \
        }                                                                                          \
    } while (0)
#define EXPECT_ALL(condition) EXPECT_SHARE(1, 1, condition)
#define EXPECT_SOME(condition) EXPECT_SHARE(0.004, 1, condition)

static bool is_flat(void) {
    return shape_is_flat(generator.shape);
}

static bool is_bounded(void) {
    return shape_is_bounded(generator.shape);
}

static bool is_plane(void) {
    return is_flat() && !is_bounded();
}

static bool is_shape(enum shape_id id) {
    return generator.shape->id == id;
}

static bool is_valid(const struct ray *ray) {
    return !case_is_invalid(&ray->one);
}

static bool crossing_is(const struct ray *ray, int which, uint64_t flag) {
    return crossing_has(ray->roots.flags, which, flag);
}

static double length_at(const struct ray *ray, int column) {
    const double *v = &ray->one.value[column];
    return hypot(hypot(v[0], v[1]), v[2]);
}

static double distance(const double *p, const double *q) {
    return hypot(hypot(p[0] - q[0], p[1] - q[1]), p[2] - q[2]);
}

static struct outline exact_outline(struct exact_pool *pool, const struct ray_case *one) {
    number value[MAX_COLUMNS];
    exact_values(pool, one, value);
    struct outline outline;
    outline_of(one->shape, value, &outline);
    return outline;
}

// Each piece of a capsule is its surface only in a part of space. Other pieces bound all of it.
static bool bounds_origin(const struct outline *outline, int piece) {
    if (!is_shape(SHAPE_capsule)) {
        return true;
    }
    return piece == (exact_sign(outline->form[3].k) >= 0   ? 1
                     : exact_sign(outline->form[4].k) >= 0 ? 2
                                                           : 0);
}

static void find_signs(struct exact_pool *pool, struct ray *ray) {
    struct outline outline = exact_outline(pool, &ray->one);
    double nearest = NAN;
    ray->k = -1;
    for (int piece = 0; piece < generator.shape->piece_count; piece++) {
        const struct form *form = &outline.form[piece];
        if (!bounds_origin(&outline, piece)) {
            continue;
        }
        int k = exact_sign(form->k);
        double way = k == 0 ? 0 : fabs(to_double(form->k) / to_double(form->h));
        ray->k = k > ray->k ? k : ray->k;
        if (!(way >= nearest)) {
            nearest = way;
            ray->a = exact_sign(form->a);
            ray->h = exact_sign(form->h);
        }
    }
}

static void solve_rays(int count) {
    static struct cases cases;
    static struct crossing_columns crossings;
    struct oracle_settings settings = oracle_default_settings(generator.vector_set);
    struct oracle *oracle = oracle_new(&settings);
    struct exact_pool *pool = exact_pool_new();
    ray_count = count;
    for (int i = 0; i < count; i++) {
        if (i % BATCH == 0) {
            int failed_row;
            generator_fill(&generator, 1 + (uint64_t)i, BATCH, &cases);
            assert_true(oracle_solve(oracle, &cases, &crossings, &failed_row));
        }
        struct ray *ray = &rays[i];
        *ray = (struct ray){.one = cases_get(&cases, i % BATCH),
                            .roots = crossings_get(&crossings, i % BATCH)};
        ray->hits = ray->roots.t[0] > 0 || ray->roots.t[1] > 0;
        if (is_valid(ray)) {
            find_signs(pool, ray);
        }
    }
    mpfr_share = (double)oracle_counts(oracle).mpfr / count;
    exact_pool_free(pool);
    oracle_free(oracle);
}

// The origin's signed distance from each form's zeros, to first order: F / |grad F|. Returns the
// piece that it is furthest outside, or least inside.
static int find_heights(struct ray_case probe, double height[MAX_FORMS]) {
    struct exact_pool *pool = exact_pool_new();
    double slope[MAX_FORMS] = {};
    struct outline outline;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            probe.value[COLUMN_D + i] = i == axis;
        }
        outline = exact_outline(pool, &probe);
        for (int i = 0; i < probe.shape->form_count; i++) {
            slope[i] = hypot(slope[i], 2 * to_double(outline.form[i].h));
            height[i] = to_double(outline.form[i].k) / slope[i];
        }
    }
    int highest = -1;
    for (int piece = 0; piece < probe.shape->piece_count; piece++) {
        if (bounds_origin(&outline, piece) && (highest < 0 || height[piece] > height[highest])) {
            highest = piece;
        }
    }
    exact_pool_free(pool);
    return highest;
}

static void measure_heights(void) {
    for (struct ray *ray = rays; ray < rays + ray_count; ray++) {
        double height[MAX_FORMS];
        ray->piece = find_heights(ray->one, height);
        ray->height = height[ray->piece];
    }
}
