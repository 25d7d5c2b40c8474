#include "harness/analyses/search/search.h"

#include "harness/analyses/search/climb.h"
#include "harness/analyses/search/shorten.h"
#include "harness/engine/batch_job.h"
#include "reference/memory.h"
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

// A kernel from which the whole family would be withheld gets one try, which is enough to tell why.
static void search_with(const struct run_settings *settings, struct pool *pool, struct hunt hunt,
                        struct group *group, int kernel, bool is_left_out) {
    struct generator generator =
        run_generator(settings, group->shape, group->precision, hunt.family);
    struct kernel_results *found = &group->kernel[kernel];
    climb(pool, &generator, hunt.combination, is_left_out ? 1 : group->rays, found);
    progress_add(is_left_out ? group->rays : 0);
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        if (found->worst[outcome].count > 0) {
            shorten(pool, &generator, outcome, found->worst[outcome].kept);
        }
    }
}

// Frees the part's lineup.
static void search_part(const struct search_settings *settings, struct run_part part,
                        struct results *results, struct oracle_counts *counts) {
    struct hunts hunts = hunts_of(settings, part);
    struct group *group[COUNT_OF(hunts.of)];
    uint64_t left_out[COUNT_OF(hunts.of)];
    for (int i = 0; i < hunts.count; i++) {
        struct hunt hunt = hunts.of[i];
        group[i] = lineup_new_group(
            part.lineup, hunt.combination != nullptr ? hunt.combination->name : hunt.family->name,
            "");
        group[i]->rays = settings->tries;
        struct generator generator =
            run_generator(&settings->run, part.lineup->shape, part.lineup->precision, hunt.family);
        left_out[i] = run_left_out(&settings->run.engine->pipeline, part.lineup, &generator);
    }
    for (int kernel = 0; kernel < part.lineup->count; kernel++) {
        struct pool *pool = pool_for_one(settings->run.engine, part.lineup, kernel);
        for (int i = 0; i < hunts.count; i++) {
            search_with(&settings->run, pool, hunts.of[i], group[i], kernel,
                        (left_out[i] >> kernel & 1) != 0);
        }
        pool_free(pool, counts);
    }
    for (int i = 0; i < hunts.count; i++) {
        results_add_without(results, group[i], left_out[i]);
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
    run_need_results(results);
}
