#include "harness/analyses/run/run_plan.h"

#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>

struct run_plan run_plan_of(const struct run_settings *settings) {
    kernel_choice_check(settings->kernels, settings->shapes, settings->precisions);
    struct run_plan plan = {};
    for (enum shape_id id = 0; id < SHAPES; id++) {
        for (enum precision precision = 0; precision < PRECISIONS; precision++) {
            if ((settings->shapes >> id & settings->precisions >> precision & 1) == 0 ||
                settings->families[id] == 0) {
                continue;
            }
            struct lineup *lineup = lineup_new(settings->kernels, shape_at(id), precision);
            if (lineup->count > 0) {
                plan.part[plan.count++] = (struct run_part){lineup, settings->families[id]};
            } else {
                lineup_free(lineup);
            }
        }
    }
    if (plan.count == 0) {
        fail(STATUS_BAD_INPUT,
             "--kernel and --family: no shape has both; 'rayulp list' shows what each has");
    }
    return plan;
}

struct generator run_generator(const struct run_settings *settings, const struct shape *shape,
                               enum precision precision, const struct family *family) {
    struct generator generator = generator_of(shape, precision, family, settings->seed,
                                              settings->engine->pipeline.vector_set);
    const double *scene = settings->scene[precision];
    generator.t_min = scene[COLUMN_T_MIN];
    generator.t_max = scene[COLUMN_T_MAX];
    generator.pinned = settings->pinned;
    memcpy(generator.pin, &scene[COLUMN_SHAPE], sizeof generator.pin);
    return generator;
}

static struct group *judge_family(struct pool *pool, const struct generator *generator,
                                  struct ray_range range, uint64_t left_out) {
    if (__builtin_popcountll(left_out) < pool->lineup->count) {
        return family_run(pool, generator, range);
    }
    progress_add(range.count);
    return family_run(pool, generator, (struct ray_range){1, 1}); // enough to tell why
}

static void judge_part(const struct run_settings *settings, struct pool *pool, unsigned families,
                       struct ray_range range, struct results *results) {
    for (enum family_id id = 0; id < FAMILIES; id++) {
        if ((families >> id & 1) != 0) {
            struct generator generator = run_generator(settings, pool->lineup->shape,
                                                       pool->lineup->precision, family_at(id));
            uint64_t left_out = run_left_out(&pool->settings.pipeline, pool->lineup, &generator);
            results_add_without(results, judge_family(pool, &generator, range, left_out), left_out);
        }
    }
}

void run_need_results(const struct results *results) {
    if (results->count == 0) {
        const struct withheld_note *note = results->withheld.note;
        fail(STATUS_BAD_INPUT,
             "--family: %s %s, so it can be given none of these rays; see --contract", note->kernel,
             promise_text(note->promise));
    }
}

void run_judge(const struct run_settings *settings, struct ray_range range, struct results *results,
               struct oracle_counts *counts) {
    struct run_plan plan = run_plan_of(settings);
    uint64_t total = 0;
    for (int i = 0; i < plan.count; i++) {
        total += range.count * (uint64_t)__builtin_popcount(plan.part[i].families);
    }
    progress_start(total);
    for (int i = 0; i < plan.count; i++) {
        struct pool *pool = pool_new(settings->engine, plan.part[i].lineup);
        judge_part(settings, pool, plan.part[i].families, range, results);
        pool_free(pool, counts);
    }
    progress_finish();
    run_need_results(results);
}
