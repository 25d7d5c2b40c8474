// Judges the cases of a file on all threads, a chunk of rows at a time, in flat memory.
#pragma once

#include "harness/engine/family_run.h"
#include "harness/rays/case_file.h"

constexpr int CHUNK_ROWS = 16 * BATCH;

// Consecutive cases of the file.
struct case_chunk {
    uint64_t number;    // from 0
    uint64_t first_ray; // the number of its first case, from 1
    int count;
    struct ray_case one[CHUNK_ROWS];
};

// Called on any thread, which omp_get_thread_num tells. A thread's chunks come in order.
struct file_visitor {
    // For each batch of the chunk's cases that are in the shard.
    void (*take)(void *context, const struct case_chunk *chunk, const struct lineup *lineup,
                 const struct judged_batch *judged);
    // After the chunk's last batch. May be nullptr.
    void (*end_chunk)(void *context, const struct case_chunk *chunk);
    void *context;
};

struct file_walk {
    struct case_file *file;
    const struct engine_settings *settings;
    struct kernel_choice choice;
    struct shard shard;

    // What the walk found. The hash is of the cases as read, so how the file was saved is no part
    // of it.
    struct pool *pool[CASE_KINDS]; // nullptr for a kind that the file lacks
    uint64_t cases, hash;
    uint64_t results_hash; // of the result columns' cells and contracts
};

void file_walk_run(struct file_walk *walk, struct file_visitor visitor);

// Frees the pools and closes the file. `counts` is as for pool_free.
void file_walk_close(struct file_walk *walk, struct oracle_counts *counts);
