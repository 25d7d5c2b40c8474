#include "harness/cli/jobs.h"

#include "harness/analyses/run/file_run.h"
#include "harness/analyses/run/pinned_scene.h"
#include "harness/cli/choices.h"
#include "harness/cli/user_scene.h"
#include "reports/base/fail.h"

// Refuses a pinned scene that cannot be hit, and leaves out the families that it is too large for.
static void check_aim(const struct options *options, struct run_settings *settings,
                      const struct shape *shape, enum precision precision) {
    struct generator generator =
        run_generator(settings, shape, precision, family_at(FAMILY_typical));
    if (!pinned_shape_is_hit(&generator)) {
        fail(STATUS_BAD_INPUT,
             "no rays can be aimed at the pinned %s: it is degenerate, or too large for %s",
             shape->name, precision_name(precision));
    }
    unsigned *families = &settings->families[shape->id];
    for (enum family_id id = 0; id < FAMILIES; id++) {
        generator = run_generator(settings, shape, precision, family_at(id));
        if ((*families >> id & 1) != 0 && !pinned_rays_are_valid(&generator)) {
            *families &= ~(1U << id);
            if (*families == 0 || (options->families != 0 && !options->has_all_families)) {
                fail(STATUS_BAD_INPUT,
                     "the family %s cannot aim at the pinned %s: its rays overflow %s",
                     family_at(id)->name, shape->name, precision_name(precision));
            }
        }
    }
}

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
    struct options with_shapes = *options; // the words may have chosen one
    with_shapes.shapes = settings.shapes;
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if ((settings.shapes >> id & 1) != 0) {
            settings.families[id] =
                user_scene_families(options, &words, chosen_families(&with_shapes, shape_at(id)));
        }
    }
    for (enum precision precision = 0; precision < PRECISIONS && settings.pinned != 0;
         precision++) {
        if ((settings.precisions >> precision & 1) != 0) {
            check_aim(options, &settings, words.one.shape, precision);
        }
    }
    return settings;
}

void job_print_left_out(FILE *stream, const struct options *options,
                        const struct run_settings *settings) {
    if (settings->pinned == 0) {
        return;
    }
    enum shape_id shape = (enum shape_id)__builtin_ctz(settings->shapes);
    unsigned left_out = chosen_families(options, shape_at(shape)) & ~settings->families[shape];
    const char *lead = "Left out, since they would change the pinned scene or overflow on it: ";
    for (; left_out != 0; left_out &= left_out - 1, lead = ", ") {
        fprintf(stream, "%s%s%s", lead, family_at((enum family_id)__builtin_ctz(left_out))->name,
                (left_out & (left_out - 1)) == 0 ? ".\n" : "");
    }
}

void job_judge_families(const struct options *options, struct results *results,
                        struct oracle_counts *counts) {
    struct run_settings settings = job_settings(options);
    job_print_left_out(stdout, options, &settings);
    uint64_t rays = options->rays != 0 ? options->rays : DEFAULT_RAYS;
    run_judge(&settings, shard_range(options->shard, rays), results, counts);
}

struct file_walk job_open_file(const struct options *options, const char *path) {
    struct case_defaults defaults = chosen_case_defaults(options);
    return (struct file_walk){.file = case_file_open(path, &defaults),
                              .settings = &options->engine,
                              .choice = options->kernels,
                              .shard = options->shard};
}

uint64_t job_judge_file(const struct options *options, const char *path, struct results *results,
                        struct oracle_counts *counts) {
    struct file_walk walk = job_open_file(options, path);
    file_run(&walk, results);
    file_walk_close(&walk, counts);
    return walk.results_hash;
}
