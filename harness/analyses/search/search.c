#include "harness/analyses/search/search.h"

#include "harness/analyses/search/climb.h"
#include "harness/analyses/search/shorten.h"
#include "harness/engine/batch_job.h"
#include "reports/base/progress.h"

#include <stdlib.h>

static void search_with(const struct run_settings *settings, struct pool *pool, struct group *group,
                        int kernel) {
    struct generator generator =
        run_generator(settings, group->shape, group->precision, family_find(group->family));
    struct kernel_results *found = &group->kernel[kernel];
    climb(pool, &generator, group->rays, found);
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        if (found->worst[outcome].count > 0) {
            shorten(pool, &generator, outcome, found->worst[outcome].kept);
        }
    }
}

// Frees the part's lineup.
static void search_part(const struct run_settings *settings, struct run_part part, uint64_t tries,
                        struct results *results, struct oracle_counts *counts) {
    int first_group = results->count;
    for (enum family_id id = 0; id < FAMILIES; id++) {
        if ((part.families >> id & 1) != 0) {
            struct group *group = lineup_new_group(part.lineup, family_at(id)->name, "");
            group->rays = tries;
            results_add(results, group);
        }
    }
    for (int kernel = 0; kernel < part.lineup->count; kernel++) {
        struct pool *pool = pool_for_one(settings->engine, part.lineup, kernel);
        for (int i = first_group; i < results->count; i++) {
            search_with(settings, pool, results->group[i], kernel);
        }
        pool_free(pool, counts);
    }
    free(part.lineup);
}

void search_run(const struct run_settings *settings, uint64_t tries, struct results *results,
                struct oracle_counts *counts) {
    struct run_plan plan = run_plan_of(settings);
    uint64_t searches = 0;
    for (const struct run_part *part = plan.part; part < plan.part + plan.count; part++) {
        searches += (uint64_t)(__builtin_popcount(part->families) * part->lineup->count);
    }
    progress_start(searches * tries);
    for (int i = 0; i < plan.count; i++) {
        search_part(settings, plan.part[i], tries, results, counts);
    }
    progress_finish();
}
