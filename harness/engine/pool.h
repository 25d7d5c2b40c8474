// The threads that share a job, each with its own pipeline for one lineup.
#pragma once

#include "harness/engine/pipeline.h"

constexpr int MAX_THREADS = 1024;

struct engine_settings {
    struct pipeline_settings pipeline;
    int threads;
};

struct pool {
    struct engine_settings settings;
    struct lineup *lineup;
    struct pipeline *pipeline[]; // by thread; nullptr until that thread asks for it
};

static inline void oracle_counts_add(struct oracle_counts *sum, struct oracle_counts part) {
    sum->rays += part.rays;
    sum->careful += part.careful;
    sum->mpfr += part.mpfr;
    sum->audited += part.audited;
}

// Takes the lineup over.
struct pool *pool_new(const struct engine_settings *settings, struct lineup *lineup);

// Adds what its oracles did to `counts`, unless that is nullptr.
void pool_free(struct pool *pool, struct oracle_counts *counts);

// The calling thread's pipeline, inside or outside `#pragma omp parallel num_threads(threads)`.
struct pipeline *pool_pipeline(struct pool *pool);

// How many threads are worth starting for so many pieces of work.
int threads_for(const struct engine_settings *settings, uint64_t pieces);
