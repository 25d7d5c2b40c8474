#include "harness/engine/family_run.h"

#include "harness/engine/batch_job.h"
#include "harness/engine/tally.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <omp.h>
#include <stdlib.h>

// The progress bar has a lock, so it is told of this many batches at a time.
constexpr int PROGRESS_BATCHES = 16;

struct job {
    const struct generator *generator;
    struct ray_range range;
    const struct lineup *lineup;
    tallier *tally;
    struct group **group; // by thread; nullptr until it is needed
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
    if (index % PROGRESS_BATCHES == 0) {
        uint64_t left = job->range.count - index * BATCH;
        progress_add(left < PROGRESS_BATCHES * BATCH ? left : PROGRESS_BATCHES * BATCH);
    }
}

static void take(void *context, uint64_t, const void *, const struct judged_batch *judged) {
    const struct job *job = context;
    struct group **own = &job->group[omp_get_thread_num()];
    if (*own == nullptr) {
        *own = lineup_new_group(job->lineup, "", "");
    }
    job->tally(*own, judged);
}

struct group *family_run(struct pool *pool, const struct generator *generator,
                         struct ray_range range) {
    struct job job = {generator, range, pool->lineup,
                      VECTOR_PICK(tally_batch, pool->settings.pipeline.vector_set),
                      allocate((size_t)pool->settings.threads, sizeof(struct group *))};
    batch_job_run(pool, (struct batch_job){.batches = batches_for(range.count),
                                           .fill = fill,
                                           .take = take,
                                           .context = &job});

    char *sample = generator_sample(generator);
    struct group *total = lineup_new_group(pool->lineup, generator->family->name, sample);
    for (int thread = 0; thread < pool->settings.threads; thread++) {
        if (job.group[thread] != nullptr) {
            group_add(total, job.group[thread]);
            group_free(job.group[thread]);
        }
    }
    free(job.group);
    free(sample);
    return total;
}
