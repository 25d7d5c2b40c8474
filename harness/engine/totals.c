#include "harness/engine/totals.h"

#include "harness/engine/tally.h"
#include "reference/memory.h"

#include <omp.h>
#include <stdlib.h>

struct totals {
    const struct pool *pool;
    struct group *by_thread[]; // nullptr until it is needed
};

struct totals *totals_new(const struct pool *pool) {
    struct totals *totals =
        allocate(1, sizeof *totals + (size_t)pool->settings.threads * sizeof(struct group *));
    totals->pool = pool;
    return totals;
}

void totals_add(struct totals *totals, const struct judged_batch *judged) {
    struct group **own = &totals->by_thread[omp_get_thread_num()];
    if (*own == nullptr) {
        *own = lineup_new_group(totals->pool->lineup, "", "");
    }
    (*VECTOR_PICK(tally_batch, totals->pool->settings.pipeline.vector_set))(*own, judged);
}

struct group *totals_finish(struct totals *totals, const char *family, const char *sample) {
    struct group *sum = lineup_new_group(totals->pool->lineup, family, sample);
    for (int thread = 0; thread < totals->pool->settings.threads; thread++) {
        if (totals->by_thread[thread] != nullptr) {
            group_add(sum, totals->by_thread[thread]);
            group_free(totals->by_thread[thread]);
        }
    }
    free(totals);
    return sum;
}
