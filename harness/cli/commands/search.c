#include "harness/analyses/search/climb.h"
#include "harness/analyses/search/search_summary.h"
#include "harness/analyses/search/shorten.h"
#include "harness/cli/choices.h"
#include "harness/cli/run_facts.h"
#include "harness/cli/user_scene.h"
#include "harness/engine/batch_job.h"
#include "harness/engine/file_walk.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"
#include "reports/run/folder.h"
#include "reports/run/worst_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int DEFAULT_TRIES = 1'000'000;

struct plan {
    const struct options *options;
    struct scene_words scene;
    uint64_t tries;
    int count;
    struct lineup *lineup[CASE_KINDS];
};

static unsigned families_for(const struct plan *plan, const struct shape *shape) {
    return user_scene_families(plan->options, &plan->scene, chosen_families(plan->options, shape));
}

// Returns how many rays the plan will judge.
static uint64_t plan_lineups(struct plan *plan, unsigned shapes) {
    const struct options *options = plan->options;
    unsigned precisions = chosen_precisions(options);
    kernel_choice_check(&options->kernels, shapes, precisions);
    uint64_t searches = 0;
    for (int kind = 0; kind < CASE_KINDS; kind++) {
        const struct shape *shape = shape_at((enum shape_id)(kind / PRECISIONS));
        enum precision precision = (enum precision)(kind % PRECISIONS);
        if ((shapes >> shape->id & precisions >> precision & 1) != 0) {
            int families = __builtin_popcount(families_for(plan, shape));
            struct lineup *lineup = lineup_new(&options->kernels, shape, precision);
            plan->lineup[plan->count++] = lineup;
            searches += (uint64_t)(families * lineup->count);
        }
    }
    if (searches == 0) {
        fail(STATUS_BAD_INPUT, "--kernel and --family: they have no shape in common");
    }
    return searches * plan->tries;
}

static void search_with(const struct plan *plan, struct pool *pool, struct group *group,
                        int kernel) {
    struct generator generator =
        chosen_generator(plan->options, group->shape, group->precision, family_find(group->family));
    user_scene_pin(&plan->scene, &generator);
    struct kernel_results *found = &group->kernel[kernel];
    climb(pool, &generator, plan->tries, found);
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        if (found->worst[outcome].count > 0) {
            shorten(pool, &generator, outcome, found->worst[outcome].kept);
        }
    }
}

// Frees the lineup.
static void search_lineup(const struct plan *plan, struct lineup *lineup, struct results *results,
                          struct oracle_counts *counts) {
    int first_group = results->count;
    unsigned families = families_for(plan, lineup->shape);
    for (enum family_id id = 0; id < FAMILIES && lineup->count > 0; id++) {
        if ((families >> id & 1) != 0) {
            struct group *group = lineup_new_group(lineup, family_at(id)->name, "");
            group->rays = plan->tries;
            results_add(results, group);
        }
    }
    for (int kernel = 0; kernel < lineup->count; kernel++) {
        struct pool *pool = pool_for_one(&plan->options->engine, lineup, kernel);
        for (int i = first_group; i < results->count; i++) {
            search_with(plan, pool, results->group[i], kernel);
        }
        pool_free(pool, counts);
    }
    free(lineup);
}

static int search(const struct options *options) {
    struct plan plan = {.options = options,
                        .tries = options->rays != 0 ? options->rays : DEFAULT_TRIES};
    unsigned shapes = chosen_shapes(options);
    if (options->operand_count > 0) {
        plan.scene = user_scene_read(options, 0);
        shapes = 1U << plan.scene.one.shape->id;
    }
    struct folder *folder = folder_plan(options->out, options->force);
    struct results results = {};
    struct oracle_counts counts = {};
    progress_start(plan_lineups(&plan, shapes));
    for (int i = 0; i < plan.count; i++) {
        search_lineup(&plan, plan.lineup[i], &results, &counts);
    }
    progress_finish();

    struct facts facts = run_facts(options, &counts);
    facts_set(&facts, "rays", "%" PRIu64, plan.tries);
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
               "take a comma list, or all. Words such as r=0.5 fix part of the shape.\n\n"
               "  rayulp search --family far --kernel gems\n"
               "  rayulp search --family grazing --rays 1e7 c=0,0,0 r=0.5",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_FAMILY | TAKES_RAYS | TAKES_SEED | TAKES_OUT,
    .run = search,
};
