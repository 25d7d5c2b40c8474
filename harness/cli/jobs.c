#include "harness/cli/jobs.h"

#include "harness/analyses/run/file_run.h"
#include "harness/cli/choices.h"
#include "harness/cli/user_scene.h"

struct run_settings job_settings(const struct options *options) {
    struct run_settings settings = {
        .kernels = &options->kernels,
        .engine = &options->engine,
        .shapes = chosen_shapes(options),
        .precisions = chosen_precisions(options),
        .seed = options->seed,
    };
    struct scene_words words = {};
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        double *scene = settings.scene[precision];
        if ((settings.precisions >> precision & 1) == 0) {
            continue;
        }
        interval_read(options->t_min, options->t_max, precision, &scene[COLUMN_T_MIN]);
        if (options->operand_count > 0) {
            struct options for_one = *options;
            for_one.precisions = 1U << precision;
            words = user_scene_read(&for_one, 0);
            memcpy(scene, words.one.value, sizeof words.one.value);
            settings.shapes = 1U << words.one.shape->id;
            settings.pinned = words.given >> COLUMN_SHAPE;
        }
    }
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if ((settings.shapes >> id & 1) != 0) {
            settings.families[id] =
                user_scene_families(options, &words, chosen_families(options, shape_at(id)));
        }
    }
    return settings;
}

void job_judge_families(const struct options *options, struct results *results,
                        struct oracle_counts *counts, struct text *advice) {
    struct run_settings settings = job_settings(options);
    uint64_t rays = options->rays != 0 ? options->rays : DEFAULT_RAYS;
    run_judge(&settings, shard_range(options->shard, rays), results, counts, advice);
}

struct file_walk job_open_file(const struct options *options, const char *path) {
    struct case_defaults defaults = chosen_case_defaults(options);
    return (struct file_walk){.file = case_file_open(path, &defaults),
                              .settings = &options->engine,
                              .choice = options->kernels,
                              .shard = options->shard};
}

uint64_t job_judge_file(const struct options *options, const char *path, struct results *results,
                        struct oracle_counts *counts, struct text *advice) {
    struct file_walk walk = job_open_file(options, path);
    file_run(&walk, results, advice);
    file_walk_close(&walk, counts);
    return walk.results_hash;
}
