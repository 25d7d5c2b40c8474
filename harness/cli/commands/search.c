#include "harness/analyses/search/search.h"
#include "harness/analyses/search/search_summary.h"
#include "harness/cli/choices.h"
#include "harness/cli/jobs.h"
#include "harness/cli/run_facts.h"
#include "reports/base/fail.h"
#include "reports/run/folder.h"
#include "reports/run/worst_table.h"

#include <inttypes.h>
#include <stdio.h>

static int search(const struct options *options) {
    struct options chosen = with_core_families(options);
    struct search_settings settings = {
        .run = job_settings(&chosen),
        .tries = options->rays != 0 ? options->rays : DEFAULT_RAYS,
        .combines = options->families == 0 || options->has_all_families,
    };
    struct folder *folder = folder_plan(options->out, options->force);
    struct results results = {};
    struct oracle_counts counts = {};
    job_print_left_out(stdout, &chosen, &settings.run);
    search_run(&settings, &results, &counts);

    struct facts facts = run_facts(options, &counts);
    facts_set(&facts, "rays", "%" PRIu64, settings.tries);
    worst_table_add(folder_add_file(folder, "search.csv"), &results);
    folder_commit(folder, &facts);
    search_summary_print(&results);
    printf("Wrote %s/search.csv in %s s.\n", folder_path(folder), facts_get(&facts, "seconds"));
    facts_free(&facts);
    results_free(&results);
    folder_free(folder);
    return STATUS_DONE;
}

const struct command search_command = {
    .name = "search",
    .operands = "[NAME=VALUE...]",
    .summary = "hunt for a kernel's worst case",
    .details = "Refines the worst rays so far, within a family's range, to find each kernel's\n"
               "largest ulp error, and its false hit and false miss furthest from the\n"
               "silhouette. What it finds is a lower bound. --rays is the number of tries for\n"
               "each family and kernel (default 1e6). --shape, --precision and --family each\n"
               "take a comma list, or all. Words such as r=0.5 fix part of the shape.\n"
               "Unless --family names some, it also tries rays that are hard in several ways\n"
               "at once, such as grazing+far.\n\n"
               "  rayulp search --family far --kernel gems\n"
               "  rayulp search --family grazing --rays 1e7 c=0,0,0 r=0.5",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_FAMILY | TAKES_RAYS | TAKES_SEED | TAKES_OUT,
    .run = search,
};
