#include "harness/analyses/sweep/sweep_plan.h"
#include "harness/analyses/sweep/sweep_walk.h"
#include "harness/cli/jobs.h"
#include "harness/cli/run_facts.h"
#include "reports/base/fail.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int run_sweep(const struct options *options) {
    struct sweep sweep = {};
    struct generator generator = sweep_plan(options, &sweep);
    struct folder *folder = folder_plan(options->out, options->force);
    struct pool *pool = pool_new(
        &options->engine, lineup_of_all(&options->kernels, generator.shape, generator.precision));
    uint64_t rays = options->rays != 0 ? options->rays : DEFAULT_RAYS;
    sweep_walk(pool, &generator, rays, &sweep);
    struct oracle_counts counts = {};
    pool_free(pool, &counts);

    struct facts facts = run_facts(options, &counts);
    facts_set(&facts, "rays", "%" PRIu64, rays);
    facts_set(&facts, "severity", "%s", sweep.severity);
    sweep_add_to_folder(folder, &sweep);
    folder_commit(folder, &facts);
    sweep_print(&sweep);
    printf("\nWrote %s in %s s.\n", folder_path(folder), facts_get(&facts, "seconds"));
    facts_free(&facts);
    folder_free(folder);
    for (int i = 0; i < sweep.step_count; i++) {
        group_free(sweep.step[i].group);
    }
    free(sweep.step);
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
             "distance (default), grazing, offset, altitude, scale, angle or squash"},
            {"tolerance", "SHARE", "of rays that may be wrong, as 0.001 or 0.1% (the default)"},
            {"ulps", "N", "the error that 99% of hits must be within (default 1024)"},
            {"steps", "N", "how many steps (default: whole octaves, in at most 24 steps)"}},
    .run = run_sweep,
};
