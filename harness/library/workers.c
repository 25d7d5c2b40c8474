#include "harness/library/workers.h"

#include "harness/engine/tally.h"
#include "reference/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct job {
    const struct pipeline_settings *settings;
    const struct lineup *lineup;
    const struct generator *generator;
    struct ray_range range;
    _Atomic uint64_t next_batch;
};

struct worker {
    struct job *job;
    pthread_t thread;
    struct group *group;
    struct oracle_counts counts;
    rayulp_status status;
    rayulp_error error;
};

static void fill(void *context, struct batch *batch) {
    struct job *job = ((struct worker *)context)->job;
    uint64_t index = atomic_fetch_add(&job->next_batch, 1);
    if (index < batches_for(job->range.count)) {
        generator_fill_batch(job->generator, job->range, index, &batch->cases);
    }
}

static void take(void *context, const struct judged_batch *judged) {
    struct worker *worker = context;
    (*VECTOR_PICK(tally_batch, worker->job->settings->vector_set))(worker->group, judged);
}

static void stream_batches(struct call *, const void *arguments) {
    struct worker *worker = (struct worker *)arguments;
    worker->group = lineup_new_group(worker->job->lineup, "", "");
    struct pipeline *pipeline = pipeline_new(worker->job->settings, worker->job->lineup);
    pipeline_stream(pipeline, (struct stream){fill, take, worker});
    worker->counts = pipeline_counts(pipeline);
    pipeline_free(pipeline);
}

// In a call of its own, so that a worker that is cut short still waits for the others.
static void work(struct worker *worker) {
    worker->status = call_run(stream_batches, worker, &worker->error);
    if (worker->status != RAYULP_OK) {
        worker->job->next_batch = batches_for(worker->job->range.count);
    }
}

static void *work_on_new_thread(void *worker) {
    work(worker);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    return nullptr;
}

bool workers_judge(struct call *call, const struct engine_settings *settings,
                   const struct lineup *lineup, const struct generator *generator, uint64_t rays,
                   struct group *group, struct oracle_counts *counts) {
    struct job job = {&settings->pipeline, lineup, generator, {1, rays}, 0};
    struct worker *workers = allocate((size_t)settings->threads, sizeof *workers);
    int count = 1;
    // Those that start do the work of any that cannot.
    for (; count < settings->threads && (uint64_t)count < batches_for(rays); count++) {
        struct worker *worker = &workers[count];
        worker->job = &job;
        if (pthread_create(&worker->thread, nullptr, work_on_new_thread, worker) != 0) {
            break;
        }
    }
    workers->job = &job;
    work(workers);
    for (struct worker *worker = workers; worker < workers + count; worker++) {
        if (worker > workers) {
            pthread_join(worker->thread, nullptr);
        }
        if (worker->status != RAYULP_OK) {
            call_refuse(call, worker->status, "%s", worker->error.message);
        }
        if (worker->group != nullptr) {
            group_add(group, worker->group);
            group_free(worker->group);
        }
        oracle_counts_add(counts, worker->counts);
    }
    free(workers);
    return call->status == RAYULP_OK;
}
