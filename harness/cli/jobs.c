#include "harness/cli/jobs.h"

#include "harness/analyses/hints/hints.h"
#include "harness/cli/choices.h"
#include "harness/engine/file_walk.h"
#include "harness/engine/tally.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>

// The work for one shape and precision.
struct part {
    struct lineup *lineup;
    unsigned families;
};

// Everything that can be refused is refused here, before any ray is judged.
static int plan_parts(const struct options *options, struct part parts[CASE_KINDS]) {
    kernel_choice_check(&options->kernels, chosen_shapes(options), chosen_precisions(options));
    int count = 0;
    for (enum shape_id id = 0; id < SHAPES; id++) {
        for (enum precision precision = 0; precision < PRECISIONS; precision++) {
            if ((chosen_shapes(options) >> id & chosen_precisions(options) >> precision & 1) == 0) {
                continue;
            }
            interval_read(options->t_min, options->t_max, precision, (double[2]){});
            struct part part = {.families = chosen_families(options, shape_at(id))};
            part.lineup = lineup_new(&options->kernels, shape_at(id), precision);
            if (part.lineup->count > 0 && part.families != 0) {
                parts[count++] = part;
            } else {
                lineup_free(part.lineup);
            }
        }
    }
    if (count == 0) {
        fail(STATUS_BAD_INPUT,
             "--kernel and --family: no shape has both; 'rayulp list' shows what each has");
    }
    return count;
}

void job_judge_families(const struct options *options, struct results *results,
                        struct oracle_counts *counts, struct text *advice) {
    struct part parts[CASE_KINDS];
    int part_count = plan_parts(options, parts);
    struct ray_range range =
        shard_range(options->shard, options->rays != 0 ? options->rays : DEFAULT_RAYS);
    uint64_t total = 0;
    for (int i = 0; i < part_count; i++) {
        total += range.count * (uint64_t)__builtin_popcount(parts[i].families);
    }
    progress_start(total);
    for (int i = 0; i < part_count; i++) {
        struct pool *pool = pool_new(&options->engine, parts[i].lineup);
        struct hints *hints = advice != nullptr ? hints_new(pool) : nullptr;
        for (enum family_id id = 0; id < FAMILIES; id++) {
            if ((parts[i].families >> id & 1) != 0) {
                struct generator generator = chosen_generator(
                    options, pool->lineup->shape, pool->lineup->precision, family_at(id));
                results_add(results, family_run(pool, &generator, range));
                if (hints != nullptr) {
                    hints_sample_family(hints, &generator, range);
                }
            }
        }
        if (hints != nullptr) {
            hints_finish(hints, advice);
        }
        pool_free(pool, counts);
    }
    progress_finish();
}

struct file_tally {
    tallier *tally;
    struct group *(*group)[CASE_KINDS]; // by thread and kind; nullptr until it is needed
    const struct file_walk *walk;

    struct hints *hints[CASE_KINDS];
};

static void tally_file_batch(void *context, const struct case_chunk *chunk,
                             const struct lineup *lineup, const struct judged_batch *judged) {
    struct file_tally *file_tally = context;
    int kind = case_kind(lineup->shape, lineup->precision);
    struct group **own = &file_tally->group[omp_get_thread_num()][kind];
    if (*own == nullptr) {
        *own = lineup_new_group(lineup, "", "");
#pragma omp critical(hints)
        if (file_tally->hints[kind] == nullptr) {
            file_tally->hints[kind] = hints_new(file_tally->walk->pool[kind]);
        }
    }
    file_tally->tally(*own, judged);
    hints_sample_file(file_tally->hints[kind], chunk->number, judged);
}

uint64_t job_judge_file(const struct options *options, const char *path, struct results *results,
                        struct oracle_counts *counts, struct text *advice) {
    struct case_defaults defaults = chosen_case_defaults(options);
    struct file_walk walk = {.file = case_file_open(path, &defaults),
                             .settings = &options->engine,
                             .choice = options->kernels,
                             .shard = options->shard};
    struct file_tally file_tally = {
        .tally = VECTOR_PICK(tally_batch, options->engine.pipeline.vector_set),
        .group = allocate((size_t)options->engine.threads, sizeof *file_tally.group),
        .walk = &walk};
    progress_start(0);
    file_walk_run(&walk, (struct file_visitor){.take = tally_file_batch, .context = &file_tally});
    progress_finish();
    if (walk.cases == 0) {
        fail(STATUS_BAD_INPUT, "%s: expected cases below the header, and there are none",
             sheet_name(walk.file->sheet));
    }
    char *sample = string_format("input:%016" PRIx64, walk.hash);
    for (int kind = 0; kind < CASE_KINDS; kind++) {
        if (walk.pool[kind] == nullptr) {
            continue;
        }
        struct group *total = lineup_new_group(walk.pool[kind]->lineup, "input", sample);
        for (int thread = 0; thread < options->engine.threads; thread++) {
            if (file_tally.group[thread][kind] != nullptr) {
                group_add(total, file_tally.group[thread][kind]);
                group_free(file_tally.group[thread][kind]);
            }
        }
        results_add(results, total);
        if (file_tally.hints[kind] != nullptr) {
            hints_finish(file_tally.hints[kind], advice);
        }
    }
    free(sample);
    free(file_tally.group);
    file_walk_close(&walk, counts);
    return walk.results_hash;
}
