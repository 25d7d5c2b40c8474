#include "harness/engine/pool.h"

#include "reference/memory.h"

#include <omp.h>
#include <stdlib.h>

struct pool *pool_new(const struct engine_settings *settings, struct lineup *lineup) {
    struct pool *pool =
        allocate(1, sizeof *pool + (size_t)settings->threads * sizeof(struct pipeline *));
    pool->settings = *settings;
    pool->lineup = lineup;
    return pool;
}

void pool_free(struct pool *pool, struct oracle_counts *counts) {
    for (int thread = 0; thread < pool->settings.threads; thread++) {
        struct pipeline *pipeline = pool->pipeline[thread];
        if (pipeline == nullptr) {
            continue;
        }
        if (counts != nullptr) {
            oracle_counts_add(counts, pipeline_counts(pipeline));
        }
        pipeline_free(pipeline);
    }
    lineup_free(pool->lineup);
    free(pool);
}

struct pipeline *pool_pipeline(struct pool *pool) {
    struct pipeline **own = &pool->pipeline[omp_get_thread_num()];
    if (*own == nullptr) {
        *own = pipeline_new(&pool->settings.pipeline, pool->lineup);
    }
    return *own;
}

int threads_for(const struct engine_settings *settings, uint64_t pieces) {
    return pieces >= (uint64_t)settings->threads ? settings->threads : pieces > 0 ? (int)pieces : 1;
}
