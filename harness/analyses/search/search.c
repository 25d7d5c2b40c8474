#include "harness/analyses/search/search.h"

#include "harness/analyses/search/climb.h"
#include "harness/analyses/search/shorten.h"
#include "harness/engine/batch_job.h"
#include "reports/base/progress.h"

#include <stdlib.h>

// What gets a row of the results: a family, alone or in a combination.
struct hunts {
    int count;
    struct hunt {
        const struct family *family;
        const struct combination *combination;
    } of[FAMILIES + COMBINATIONS];
};

static struct hunts hunts_of(const struct search_settings *settings, struct run_part part) {
    struct hunts hunts = {};
    for (enum family_id id = 0; id < FAMILIES; id++) {
        if ((part.families >> id & 1) != 0) {
            hunts.of[hunts.count++] = (struct hunt){family_at(id), nullptr};
        }
    }
    for (int i = 0; i < COMBINATIONS && settings->combines; i++) {
        const struct combination *combination = combination_at(i);
        if ((part.families >> combination->family & 1) != 0 &&
            combination_suits(combination, part.lineup->shape, settings->run.pinned)) {
            hunts.of[hunts.count++] = (struct hunt){family_at(combination->family), combination};
        }
    }
    return hunts;
}

static void search_with(const struct run_settings *settings, struct pool *pool, struct hunt hunt,
                        struct group *group, int kernel) {
    struct generator generator =
        run_generator(settings, group->shape, group->precision, hunt.family);
    struct kernel_results *found = &group->kernel[kernel];
    climb(pool, &generator, hunt.combination, group->rays, found);
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        if (found->worst[outcome].count > 0) {
            shorten(pool, &generator, outcome, found->worst[outcome].kept);
        }
    }
}

// Frees the part's lineup.
static void search_part(const struct search_settings *settings, struct run_part part,
                        struct results *results, struct oracle_counts *counts) {
    int first_group = results->count;
    struct hunts hunts = hunts_of(settings, part);
    for (const struct hunt *hunt = hunts.of; hunt < hunts.of + hunts.count; hunt++) {
        const char *name =
            hunt->combination != nullptr ? hunt->combination->name : hunt->family->name;
        struct group *group = lineup_new_group(part.lineup, name, "");
        group->rays = settings->tries;
        results_add(results, group);
    }
    for (int kernel = 0; kernel < part.lineup->count; kernel++) {
        struct pool *pool = pool_for_one(settings->run.engine, part.lineup, kernel);
        for (int i = 0; i < hunts.count; i++) {
            search_with(&settings->run, pool, hunts.of[i], results->group[first_group + i], kernel);
        }
        pool_free(pool, counts);
    }
    free(part.lineup);
}

void search_run(const struct search_settings *settings, struct results *results,
                struct oracle_counts *counts) {
    struct run_plan plan = run_plan_of(&settings->run);
    uint64_t searches = 0;
    for (const struct run_part *part = plan.part; part < plan.part + plan.count; part++) {
        searches += (uint64_t)(hunts_of(settings, *part).count * part->lineup->count);
    }
    progress_start(searches * settings->tries);
    for (int i = 0; i < plan.count; i++) {
        search_part(settings, plan.part[i], results, counts);
    }
    progress_finish();
}
