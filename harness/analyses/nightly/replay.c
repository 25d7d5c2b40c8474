#include "harness/analyses/nightly/replay.h"

#include "harness/engine/tally.h"

static bool has_case(const struct group *group, const struct worst_list *list,
                     const struct worst_case *one) {
    size_t bytes = (size_t)shape_case_columns(group->shape) * sizeof one->value[0];
    for (int i = 0; i < list->count; i++) {
        if (list->kept[i].ray == one->ray &&
            memcmp((const char *)list->kept[i].value, (const char *)one->value, bytes) == 0) {
            return true;
        }
    }
    return false;
}

static void keep_kernel(struct group *kept, const struct kernel_results *from) {
    int kernel = group_find_kernel(kept, from->name);
    for (enum outcome outcome = 0; outcome < OUTCOMES && kernel >= 0; outcome++) {
        struct worst_list *list = &kept->kernel[kernel].worst[outcome];
        for (int i = 0; i < from->worst[outcome].count; i++) {
            if (!has_case(kept, list, &from->worst[outcome].kept[i])) {
                worst_offer(list, outcome, &from->worst[outcome].kept[i]);
            }
        }
    }
}

static bool same_kind(const struct group *one, const struct group *other) {
    return one->shape == other->shape && one->precision == other->precision;
}

void replay_keep(struct results *kept, const struct results *from) {
    for (int i = 0; i < kept->count; i++) {
        for (int j = 0; j < from->count; j++) {
            const struct group *group = from->group[j];
            bool matches = same_kind(kept->group[i], group) &&
                           strcmp(kept->group[i]->family, group->family) == 0;
            for (int kernel = 0; matches && kernel < group->kernel_count; kernel++) {
                keep_kernel(kept->group[i], &group->kernel[kernel]);
            }
        }
    }
}

struct replay {
    const struct group *kept;
    int next_slot; // counts through the kernels, their outcomes and the places in each list
    struct group *judged;
    tallier *tally;
};

static void fill(void *context, struct batch *batch) {
    struct replay *replay = context;
    int slots = replay->kept->kernel_count * OUTCOMES * WORST_KEPT;
    for (; replay->next_slot < slots && batch->cases.count < BATCH; replay->next_slot++) {
        int list_number = replay->next_slot / WORST_KEPT;
        int place = replay->next_slot % WORST_KEPT;
        const struct worst_list *list =
            &replay->kept->kernel[list_number / OUTCOMES].worst[list_number % OUTCOMES];
        if (place < list->count) {
            struct ray_case one = worst_ray_case(replay->kept, &list->kept[place]);
            cases_append(&batch->cases, &one, (uint64_t)replay->next_slot + 1);
        }
    }
}

static void take(void *context, const struct judged_batch *judged) {
    struct replay *replay = context;
    replay->tally(replay->judged, judged);
}

struct results replay_judge(const struct run_settings *settings, const struct results *kept,
                            const char *sample) {
    struct results results = {};
    for (int i = 0; i < kept->count;) {
        const struct group *first = kept->group[i];
        struct pool *pool = pool_new(settings->engine,
                                     lineup_new(settings->kernels, first->shape, first->precision));
        for (; i < kept->count && same_kind(first, kept->group[i]); i++) {
            struct replay replay = {
                .kept = kept->group[i],
                .judged = lineup_new_group(pool->lineup, kept->group[i]->family, sample),
                .tally = VECTOR_PICK(tally_batch, settings->engine->pipeline.vector_set)};
            if (pool->lineup->count > 0) {
                pipeline_stream(pool_pipeline(pool), (struct stream){fill, take, &replay});
            }
            if (replay.judged->rays > 0) {
                results_add(&results, replay.judged);
            } else {
                group_free(replay.judged);
            }
        }
        pool_free(pool, nullptr);
    }
    return results;
}
