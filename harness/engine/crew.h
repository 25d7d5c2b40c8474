// The threads that share a job, each with its own pipeline for one lineup.
#pragma once

#include "harness/engine/pipeline.h"

constexpr int MAX_THREADS = 1024;

struct engine_settings {
    struct pipeline_settings pipeline;
    int threads;
};

struct crew {
    struct engine_settings settings;
    struct lineup *lineup;
    struct pipeline *pipeline[]; // by thread; nullptr until that thread asks for it
};

// Takes the lineup over.
struct crew *crew_new(const struct engine_settings *settings, struct lineup *lineup);

// Adds what its oracles did to `counts`, unless that is nullptr.
void crew_free(struct crew *crew, struct oracle_counts *counts);

// The calling thread's pipeline, inside or outside `#pragma omp parallel num_threads(threads)`.
struct pipeline *crew_pipeline(struct crew *crew);

// How many threads are worth starting for so many pieces of work.
int threads_for(const struct engine_settings *settings, uint64_t pieces);
