#include "harness/analyses/sweep/sweep_walk.h"

#include "harness/analyses/sweep/floor_sample.h"
#include "harness/analyses/sweep/safe_range.h"

// The floor of one ray costs about as much as judging this many.
constexpr int RAYS_A_FLOOR = 128;

static void judge_step(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep, int index) {
    struct sweep_step *step = &sweep->step[index];
    struct generator generator = settings->generator;
    generator.severity = (struct severity_range){step->severity.lo, step->severity.hi};
    struct ray_range rays = {1 + (uint64_t)index * settings->rays, settings->rays};
    step->group = family_run(pool, &generator, rays);
    uint64_t least = rays.count < BATCH ? rays.count : BATCH;
    rays.count = rays.count / RAYS_A_FLOOR > least ? rays.count / RAYS_A_FLOOR : least;
    for (int kernel = 0; kernel < pool->lineup->count; kernel++) {
        enum faces faces = sweep->faces[kernel];
        if (step->floor[faces].rays == 0) {
            step->floor[faces] = floor_sample(sweep, &pool->settings, &generator, rays, faces);
        }
    }
}

void sweep_judge_steps(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep) {
    for (int kernel = 0; kernel < pool->lineup->count; kernel++) {
        sweep->faces[kernel] = pool->lineup->kernel[kernel].contract.faces;
    }
    for (int i = 0; i < sweep->step_count; i++) {
        judge_step(pool, settings, sweep, i);
    }
}

void sweep_find_limits(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep) {
    struct prober prober = {.pool = pool, .settings = settings, .sweep = sweep};
    for (int i = 0; i <= pool->lineup->count; i++) {
        int kernel = i < pool->lineup->count ? i : THE_FLOOR;
        for (enum sweep_measure measure = 0; measure < MEASURES; measure++) {
            sweep->safe[kernel][measure] =
                safe_range_find(&prober, (struct question){kernel, measure});
        }
    }
    prober_free(&prober);
}
