#include "harness/analyses/sweep/sweep_walk.h"
#include "harness/cli/commands/sweep_options.h"
#include "harness/cli/run_facts.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <inttypes.h>
#include <stdio.h>

static int run_sweep(const struct options *options) {
    struct sweep_settings settings = sweep_options_read(options);
    const struct generator *generator = &settings.generator;
    struct sweep sweep;
    if (!sweep_plan(&settings, &sweep)) {
        fail(STATUS_BAD_INPUT,
             "no rays can be aimed at the pinned %s: it is degenerate, or too large for %s",
             generator->shape->name, precision_name(generator->precision));
    }
    struct folder *folder = folder_plan(options->out, options->force);
    struct pool *pool = pool_new(
        &options->engine, lineup_of_all(&options->kernels, generator->shape, generator->precision));
    progress_start(settings.rays * (uint64_t)sweep.step_count);
    sweep_judge_steps(pool, &settings, &sweep);
    progress_finish();
    sweep_find_limits(pool, &settings, &sweep);
    struct oracle_counts counts = {};
    pool_free(pool, &counts);

    struct facts facts = run_facts(options, &counts);
    facts_set(&facts, "rays", "%" PRIu64, settings.rays);
    facts_set(&facts, "severity", "%s", sweep.severity);
    sweep_add_to_folder(folder, &sweep);
    folder_commit(folder, &facts);
    sweep_print(&sweep);
    printf("\nWrote %s in %s s.\n", folder_path(folder), facts_get(&facts, "seconds"));
    facts_free(&facts);
    folder_free(folder);
    sweep_free(&sweep);
    return STATUS_DONE;
}

const struct command sweep_command = {
    .name = "sweep",
    .operands = "[r=R ...]",
    .summary = "find how far each kernel can be trusted",
    .details = "Makes the rays harder step by step, and shows each kernel's failures and error\n"
               "beside the input floor: what rounding the inputs does to the true answer. Words\n"
               "such as r=0.5 pin the shape. --rays is for each step (default 1e6).\n\n"
               "  rayulp sweep --over distance r=0.5\n"
               "  rayulp sweep --over altitude r=6.371e6 --kernel naive,wide --ulps 16\n"
               "  rayulp sweep --over angle --shape paraboloid --precision f64",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_RAYS | TAKES_SEED | TAKES_OUT,
    .own = {{"over", "NAME",
             "distance (default), grazing, offset, altitude, scale, angle, squash, sliver"},
            {"tolerance", "SHARE", "of rays that may be wrong, as 0.001 or 0.1% (the default)"},
            {"ulps", "N", "the error that 99% of hits must be within (default 1024)"},
            {"steps", "N", "how many steps (default: whole octaves, in at most 24 steps)"}},
    .run = run_sweep,
};
