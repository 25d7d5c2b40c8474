#include "harness/engine/pipeline.h"

#include "reference/memory.h"

#include <stdlib.h>

struct pipeline {
    struct judged_batch judged;
    const struct lineup *lineup;
    enum vector_set vector_set;
    struct observer observer;
    struct oracle *oracle;
    void *session[MAX_KERNELS];
    // A kernel uses the error_scale of the first kernel that has its contract.
    struct error_scale *error_scale[MAX_KERNELS];
    int error_scale_owner[MAX_KERNELS];
    struct batch *ring;
    int depth;
};

struct pipeline_settings pipeline_default_settings(enum vector_set set) {
    return (struct pipeline_settings){.vector_set = set, .oracle = oracle_default_settings(set)};
}

struct pipeline *pipeline_new(const struct pipeline_settings *settings,
                              const struct lineup *lineup) {
    struct pipeline *pipeline = allocate(1, sizeof *pipeline);
    pipeline->lineup = lineup;
    pipeline->vector_set = settings->vector_set;
    pipeline->observer = settings->observer;
    pipeline->oracle = oracle_new(&settings->oracle);
    pipeline->judged.kernel_count = lineup->count;
    pipeline->judged.kernel = allocate((size_t)lineup->count, sizeof(struct verdicts));
    pipeline->depth = lineup_depth(lineup);
    for (int i = 0; i < lineup->count; i++) {
        const struct kernel *kernel = &lineup->kernel[i];
        int owner = 0;
        while (!contract_equal(lineup->kernel[owner].contract, kernel->contract)) {
            owner++;
        }
        pipeline->error_scale_owner[i] = owner;
        pipeline->error_scale[i] = owner == i ? allocate(1, sizeof(struct error_scale)) : nullptr;
        pipeline->session[i] =
            kernel->driver->open != nullptr ? kernel->driver->open(kernel) : nullptr;
    }
    pipeline->ring = allocate((size_t)pipeline->depth, sizeof *pipeline->ring);
    return pipeline;
}

void pipeline_free(struct pipeline *pipeline) {
    for (int i = 0; i < pipeline->lineup->count; i++) {
        const struct kernel_driver *driver = pipeline->lineup->kernel[i].driver;
        if (driver->close != nullptr) {
            driver->close(pipeline->session[i]);
        }
        free(pipeline->error_scale[i]);
    }
    oracle_free(pipeline->oracle);
    free(pipeline->judged.kernel);
    free(pipeline->ring);
    free(pipeline);
}

struct oracle_counts pipeline_counts(const struct pipeline *pipeline) {
    return oracle_counts(pipeline->oracle);
}

static void submit(struct pipeline *pipeline, struct batch *batch) {
    (*VECTOR_PICK(batch_narrow, pipeline->vector_set))(batch);
    for (int i = 0; i < pipeline->lineup->count; i++) {
        const struct kernel_driver *driver = pipeline->lineup->kernel[i].driver;
        if (driver->submit != nullptr) {
            driver->submit(pipeline->session[i], batch);
        }
    }
}

// The oracle goes first, while kernels elsewhere are still at work.
static const struct judged_batch *collect(struct pipeline *pipeline, const struct batch *batch) {
    struct judged_batch *judged = &pipeline->judged;
    const struct cases *cases = judged->cases = &batch->cases;
    enum vector_set set = pipeline->vector_set;
    int failed_row = 0;
    while (!oracle_solve(pipeline->oracle, cases, &judged->crossings, &failed_row)) {
        if (pipeline->observer.audit_failed != nullptr) {
            struct ray_case one = cases_get(cases, failed_row);
            pipeline->observer.audit_failed(&one);
        }
    }
    for (int i = 0; i < pipeline->lineup->count; i++) {
        const struct kernel *kernel = &pipeline->lineup->kernel[i];
        struct error_scale *error_scale = pipeline->error_scale[pipeline->error_scale_owner[i]];
        if (pipeline->error_scale_owner[i] == i) {
            (*VECTOR_PICK(truths_find, set))(cases, &judged->crossings, kernel->contract,
                                             &error_scale->truths);
            (*VECTOR_PICK(error_scale_make, set))(cases->precision, error_scale);
        }
        kernel->driver->collect(kernel, pipeline->session[i], batch, &judged->kernel[i].answers);
        (*VECTOR_PICK(judge_answers, set))(cases, error_scale, &judged->kernel[i]);
    }
    return judged;
}

void pipeline_stream(struct pipeline *pipeline, struct stream stream) {
    int oldest = 0;
    int in_flight = 0;
    bool has_more = true;
    while (has_more || in_flight > 0) {
        if (has_more && in_flight < pipeline->depth) {
            struct batch *batch = &pipeline->ring[(oldest + in_flight) % pipeline->depth];
            batch->cases.count = 0;
            stream.fill(stream.context, batch);
            has_more = batch->cases.count > 0;
            if (has_more) {
                submit(pipeline, batch);
                in_flight++;
            }
        } else {
            stream.take(stream.context, collect(pipeline, &pipeline->ring[oldest]));
            oldest = (oldest + 1) % pipeline->depth;
            in_flight--;
        }
    }
}

const struct judged_batch *pipeline_judge(struct pipeline *pipeline, const struct cases *cases) {
    pipeline->ring->cases = *cases;
    submit(pipeline, pipeline->ring);
    return collect(pipeline, pipeline->ring);
}
