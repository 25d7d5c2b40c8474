// The `surface` family puts origins on any shape, so the bounds are those of a sample of them.
#include "harness/analyses/render/bounds.h"

#include "harness/rays/generator.h"
#include "reference/exact.h"
#include "reference/exact_solve.h"
#include "reports/base/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int SAMPLE_BATCHES = 16;
constexpr int CHORD_STEPS = 8;
constexpr int MOST_POINTS = (SAMPLE_BATCHES + CHORD_STEPS) * BATCH;

struct cloud {
    struct cases cases;
    int count;
    double point[MOST_POINTS][3];
};

static void add_origin(struct cloud *cloud, int row) {
    double *point = cloud->point[cloud->count];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = cloud->cases.column[COLUMN_O + axis][row];
    }
    cloud->count += isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

// Moves each ray to the far end of its chord, and gives it another's direction. It adds the ends,
// but not those of chords over `most_stretch` times as long as the shortest.
static void follow_chords(struct cloud *cloud, struct exact_pool *pool, double most_stretch) {
    double (*column)[STRIDE] = cloud->cases.column;
    double chord[BATCH];
    double shortest = HUGE_VAL;
    for (int row = 0; row < BATCH; row++) {
        struct ray_case one = cases_get(&cloud->cases, row);
        struct roots roots = exact_solve(pool, &one);
        chord[row] = roots.t[0] + roots.t[1];
        shortest = fmin(shortest, fabs(chord[row]));
    }
    for (int row = 0; row < BATCH; row++) {
        for (int axis = 0; axis < 3; axis++) {
            column[COLUMN_O + axis][row] += chord[row] * column[COLUMN_D + axis][row];
            column[COLUMN_D + axis][row] = column[COLUMN_D + axis][(row + 1) % BATCH];
        }
        if (fabs(chord[row]) <= most_stretch * shortest) {
            add_origin(cloud, row);
        }
    }
}

// Whether a general quadric's second-order part is definite, by its leading minors.
static bool is_closed(const double *q) {
    double minor = 4 * q[0] * q[1] - q[3] * q[3];
    double determinant =
        minor * q[2] + q[3] * q[4] * q[5] - q[0] * q[4] * q[4] - q[1] * q[5] * q[5];
    return minor > 0 && q[0] * determinant > 0;
}

// A general quadric is sampled only where it is nearest the world's origin. Chords show the rest of
// it, but long ones would run off along an endless shape.
static void explore(struct cloud *cloud, const double *q) {
    struct exact_pool *pool = exact_pool_new();
    for (int step = 0; step < (is_closed(q) ? CHORD_STEPS : 1); step++) {
        follow_chords(cloud, pool, is_closed(q) ? HUGE_VAL : 4);
    }
    exact_pool_free(pool);
}

static double distance(const double p[3], const double q[3]) {
    return hypot(hypot(p[0] - q[0], p[1] - q[1]), p[2] - q[2]);
}

// Some of a general quadric's samples land far out along it.
static void drop_strays(struct cloud *cloud) {
    double mean[3] = {};
    for (int i = 0; i < 3 * cloud->count; i++) {
        mean[i % 3] += cloud->point[i / 3][i % 3] / cloud->count;
    }
    double mean_distance = 0;
    for (int i = 0; i < cloud->count; i++) {
        mean_distance += distance(cloud->point[i], mean) / cloud->count;
    }
    for (int i = cloud->count - 1; i >= 0; i--) {
        if (distance(cloud->point[i], mean) > 2 * mean_distance) {
            memmove(cloud->point[i], cloud->point[--cloud->count], sizeof cloud->point[i]);
        }
    }
}

static struct bounds ball_about(const struct cloud *cloud, const double centre[3]) {
    struct bounds bounds = {{centre[0], centre[1], centre[2]}, 0};
    for (int i = 0; i < cloud->count; i++) {
        bounds.radius = fmax(bounds.radius, distance(cloud->point[i], centre));
    }
    return bounds;
}

// It is centred on the shape's own c or p, if that costs little.
static struct bounds ball_around(const struct cloud *cloud, const struct ray_case *scene) {
    double middle[3];
    for (int axis = 0; axis < 3; axis++) {
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (int i = 0; i < cloud->count; i++) {
            least = fmin(least, cloud->point[i][axis]);
            most = fmax(most, cloud->point[i][axis]);
        }
        middle[axis] = 0.5 * least + 0.5 * most;
    }
    struct bounds tight = ball_about(cloud, middle);
    struct bounds own = ball_about(cloud, &scene->value[COLUMN_SHAPE]);
    bool has_centre = scene->shape->columns[0].length_power == 1;
    return has_centre && own.radius < 1.25 * tight.radius ? own : tight;
}

static struct bounds sampled_bounds(const struct ray_case *scene) {
    struct generator generator =
        generator_of(scene->shape, PRECISION_F64, family_at(FAMILY_surface), 1, VECTOR_GENERIC);
    generator.severity = (struct severity_range){0, 1}; // within 60 degrees of the normal
    generator.pinned = ~0U;
    memcpy(generator.pin, &scene->value[COLUMN_SHAPE], sizeof generator.pin);
    struct cloud *cloud = allocate(1, sizeof *cloud);
    for (uint64_t batch = 0; batch < SAMPLE_BATCHES; batch++) {
        generator_fill(&generator, 1 + batch * BATCH, BATCH, &cloud->cases);
        for (int row = 0; row < BATCH; row++) {
            add_origin(cloud, row);
        }
    }
    if (scene->shape->id == SHAPE_quadric) {
        drop_strays(cloud);
        explore(cloud, generator.pin);
    }
    struct bounds bounds = ball_around(cloud, scene);
    free(cloud);
    return bounds;
}

// 1, unless the shape's largest length is so extreme that sampling it would overflow or lose it.
static double unit_of(const struct ray_case *scene) {
    double most[3] = {}; // by length power
    for (int i = 0; i < scene->shape->column_count; i++) {
        double *own = &most[1 + scene->shape->columns[i].length_power];
        *own = fmax(*own, fabs(scene->value[COLUMN_SHAPE + i]));
    }
    int exponent = 0;
    frexp(most[2] > 0 || most[0] == 0 ? most[2] : 1 / most[0], &exponent);
    return abs(exponent) > 40 ? ldexp(1, exponent - 1) : 1;
}

struct bounds bounds_of(const struct ray_case *scene) {
    double unit = unit_of(scene);
    struct ray_case scaled = *scene;
    for (int i = 0; i < scene->shape->column_count; i++) {
        double *x = &scaled.value[COLUMN_SHAPE + i];
        int power = scene->shape->columns[i].length_power;
        *x = power > 0 ? *x / unit : power < 0 ? *x * unit : *x;
    }
    struct bounds bounds = sampled_bounds(&scaled);
    const double *c = bounds.centre;
    return (struct bounds){{c[0] * unit, c[1] * unit, c[2] * unit}, bounds.radius * unit};
}
