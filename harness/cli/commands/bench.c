#include "harness/analyses/bench/stopwatch.h"
#include "harness/cli/choices.h"
#include "harness/cli/jobs.h"
#include "harness/cli/run_facts.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"
#include "reports/run/folder.h"

#include <stdio.h>
#include <stdlib.h>

static double chosen_seconds(const struct options *options) {
    double seconds = option_number(options, "seconds", 0.02);
    if (seconds <= 0 || seconds > 60) {
        fail(STATUS_BAD_INPUT, "--seconds: expected a time above 0 and at most 60");
    }
    return seconds;
}

static struct costs *time_groups(const struct options *options, const struct results *results,
                                 double seconds) {
    struct costs *costs = allocate((size_t)results->count, sizeof *costs);
    progress_start(0);
    for (int i = 0; i < results->count; i++) {
        const struct group *group = results->group[i];
        struct pool *pool = pool_new(&options->engine,
                                     lineup_new(&options->kernels, group->shape, group->precision));
        struct generator generator =
            chosen_generator(options, group->shape, group->precision, family_find(group->family));
        stopwatch_time(pool, group, &generator, seconds, &costs[i]);
        pool_free(pool, nullptr);
        progress_set_share((i + 1.0) / results->count);
    }
    progress_finish();
    return costs;
}

static int bench(const struct options *given) {
    struct options options = with_core_families(given);
    char all[] = "all";
    if (options.kernels.count == 0) {
        options.kernels.request[options.kernels.count++].what = all;
    }
    double seconds = chosen_seconds(&options);
    struct folder *folder =
        options.out != nullptr ? folder_plan(options.out, options.force) : nullptr;
    struct results results = {};
    struct oracle_counts counts = {};
    job_judge_families(&options, &results, &counts);
    struct costs *costs = time_groups(&options, &results, seconds);
    bench_table_print(&results, costs);
    withheld_notes_print(&results.withheld);
    if (folder != nullptr) {
        struct facts facts = run_facts(&options, &counts);
        bench_table_add(folder_add_file(folder, "bench.csv"), &results, costs);
        folder_commit(folder, &facts);
        printf("Wrote %s.\n", folder_path(folder));
        facts_free(&facts);
        folder_free(folder);
    }
    free(costs);
    results_free(&results);
    return STATUS_DONE;
}

const struct command bench_command = {
    .name = "bench",
    .summary = "time each kernel, beside its errors",
    .details =
        "Times kernels on one thread, one ray at a time and in batches, and shows their\n"
        "errors beside the times. Without --kernel it takes all the built-in ones.\n"
        "--shape, --precision and --family each take a comma list, or all. --rays and\n"
        "--threads are for the error figures. It writes a folder only if --out names one.\n\n"
        "  rayulp bench --family typical,far\n"
        "  rayulp bench --kernel gems,exact,mine.c --out costs",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_FAMILY | TAKES_RAYS | TAKES_SEED | TAKES_OUT,
    .own = {{"seconds", "S", "how long to spend on each time (default 0.02)"}},
    .run = bench,
};
