#include "harness/engine/family_run.h"

#include "harness/engine/batch_job.h"
#include "harness/engine/totals.h"

#include <stdlib.h>

// A progress bar has a lock, so it is told of this many batches at a time.
constexpr int PROGRESS_BATCHES = 16;

struct job {
    const struct generator *generator;
    struct ray_range range;
    void (*rays_made)(uint64_t count);
    struct totals *totals;
};

struct ray_range shard_range(struct shard shard, uint64_t rays) {
    uint64_t each = rays / shard.count;
    uint64_t longer = rays % shard.count; // the first so many shards get one more
    uint64_t before = shard.index - 1;
    return (struct ray_range){1 + before * each + (before < longer ? before : longer),
                              each + (before < longer)};
}

static void fill(void *context, uint64_t index, void *, struct cases *cases) {
    const struct job *job = context;
    generator_fill_batch(job->generator, job->range, index, cases);
    if (job->rays_made != nullptr && index % PROGRESS_BATCHES == 0) {
        uint64_t left = job->range.count - index * BATCH;
        job->rays_made(left < PROGRESS_BATCHES * BATCH ? left : PROGRESS_BATCHES * BATCH);
    }
}

static void take(void *context, uint64_t, const void *, const struct judged_batch *judged) {
    const struct job *job = context;
    totals_add(job->totals, judged);
}

struct group *family_run(struct pool *pool, const struct generator *generator,
                         struct ray_range range) {
    struct job job = {generator, range, pool->settings.pipeline.observer.rays_made,
                      totals_new(pool)};
    batch_job_run(pool, (struct batch_job){.batches = batches_for(range.count),
                                           .fill = fill,
                                           .take = take,
                                           .context = &job});

    char *sample = generator_sample(generator);
    struct group *total = totals_finish(job.totals, generator->family->name, sample);
    free(sample);
    return total;
}
