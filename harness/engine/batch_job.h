// Spreads numbered batches over a pool's threads, and keeps each thread's kernels busy.
#pragma once

#include "harness/engine/pool.h"

// Both functions are called on any thread, which omp_get_thread_num tells. A thread gets its
// batches in rising order. `note` is the batch's own memory from `fill` until `take` returns.
struct batch_job {
    uint64_t batches;
    size_t note_size;
    // A batch that is left empty is skipped.
    void (*fill)(void *context, uint64_t index, void *note, struct cases *cases);
    void (*take)(void *context, uint64_t index, const void *note,
                 const struct judged_batch *judged);
    void *context;
};

void batch_job_run(struct pool *pool, struct batch_job job);

// On the calling thread only, which may be one of a team.
void batch_job_run_alone(struct pool *pool, struct batch_job job);

// Takes one kernel out of a lineup, for work in which each kernel needs rays of its own. Once every
// kernel has been taken, `free` is all that the lineup needs.
struct pool *pool_for_one(const struct engine_settings *settings, struct lineup *lineup,
                          int kernel);
