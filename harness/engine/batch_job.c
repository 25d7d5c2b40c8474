#include "harness/engine/batch_job.h"

#include "reference/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

// Threads claim this many batches at a time.
constexpr int PIECE = 8;

struct worker {
    const struct batch_job *job;
    _Atomic uint64_t *next_unclaimed;
    uint64_t next, piece_end;
    // A ring with a place for each batch in flight.
    uint64_t depth, filled, taken;
    uint64_t *index;
    char *notes;
};

static bool claim_batch(struct worker *worker, uint64_t *index) {
    if (worker->next == worker->piece_end) {
        worker->next = atomic_fetch_add(worker->next_unclaimed, PIECE);
        worker->piece_end = worker->next + PIECE;
    }
    *index = worker->next++;
    return *index < worker->job->batches;
}

static void fill(void *context, struct batch *batch) {
    struct worker *worker = context;
    const struct batch_job *job = worker->job;
    uint64_t place = worker->filled++ % worker->depth;
    while (batch->cases.count == 0 && claim_batch(worker, &worker->index[place])) {
        job->fill(job->context, worker->index[place], worker->notes + place * job->note_size,
                  &batch->cases);
    }
}

static void take(void *context, const struct judged_batch *judged) {
    struct worker *worker = context;
    const struct batch_job *job = worker->job;
    uint64_t place = worker->taken++ % worker->depth;
    job->take(job->context, worker->index[place], worker->notes + place * job->note_size, judged);
}

static void work(struct pool *pool, const struct batch_job *job, _Atomic uint64_t *next_unclaimed) {
    uint64_t depth = (uint64_t)lineup_depth(pool->lineup);
    depth = depth <= job->batches ? depth : job->batches + 1;
    struct worker worker = {
        .job = job,
        .next_unclaimed = next_unclaimed,
        .depth = depth,
        .index = allocate(depth, sizeof *worker.index),
        .notes = allocate(1, depth * job->note_size + 1),
    };
    pipeline_stream(pool_pipeline(pool), (struct stream){fill, take, &worker});
    free(worker.index);
    free(worker.notes);
}

void batch_job_run(struct pool *pool, struct batch_job job) {
    _Atomic uint64_t next_unclaimed = 0;
#pragma omp parallel num_threads(threads_for(&pool->settings, job.batches / PIECE))
    work(pool, &job, &next_unclaimed);
}

void batch_job_run_alone(struct pool *pool, struct batch_job job) {
    _Atomic uint64_t next_unclaimed = 0;
    work(pool, &job, &next_unclaimed);
}

struct pool *pool_for_one(const struct engine_settings *settings, struct lineup *lineup,
                          int kernel) {
    struct lineup *own = allocate(1, sizeof *own);
    own->shape = lineup->shape;
    own->precision = lineup->precision;
    own->kernel[own->count++] = lineup->kernel[kernel];
    return pool_new(settings, own);
}
