// The middle of every command: a batch of cases in, and the oracle's and kernels' verdicts out.
#pragma once

#include "harness/kernels/lineup.h"
#include "reference/judge.h"
#include "reference/oracle.h"

struct judged_batch {
    struct crossing_columns crossings;
    const struct cases *cases;
    int kernel_count;
    struct verdicts *kernel; // in the lineup's order
};

// For one thread and one lineup, which must outlive it.
struct pipeline;

// The engine never prints or exits. It calls these, on any thread, unless they are nullptr.
struct observer {
    void (*rays_made)(uint64_t count);
    // The filter was wrong on this ray, so earlier batches are in doubt. MPFR solves the rest.
    void (*audit_failed)(const struct ray_case *one);
};

struct pipeline_settings {
    struct observer observer;
    enum vector_set vector_set;
    struct oracle_settings oracle;
    double bounds[PRECISIONS][2]; // what a kernel that takes no t_min or t_max is promised
};

struct pipeline_settings pipeline_default_settings(enum vector_set set);
struct pipeline *pipeline_new(const struct pipeline_settings *settings,
                              const struct lineup *lineup);
void pipeline_free(struct pipeline *pipeline);

struct stream {
    // Fills in batch->cases, whose count is 0 on entry and stays so at the end of the rays. Once it
    // has, this is not called again.
    void (*fill)(void *context, struct batch *batch);
    // Gets the batches in the order they were filled. What it is given lasts until it returns.
    void (*take)(void *context, const struct judged_batch *judged);
    void *context;
};

// Keeps as many batches in flight as the kernels want, so `fill` may run well ahead of `take`.
void pipeline_stream(struct pipeline *pipeline, struct stream stream);

// One batch of at least one case. The result lasts until the pipeline is next used.
const struct judged_batch *pipeline_judge(struct pipeline *pipeline, const struct cases *cases);

struct oracle_counts pipeline_counts(const struct pipeline *pipeline);
