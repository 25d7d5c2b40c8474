#include "harness/engine/pipeline.h"

#include "harness/engine/delivery.h"
#include "reference/memory.h"

#include <stdlib.h>

// A batch in flight.
struct slot {
    struct batch batch;
    struct delivery *delivery;          // for each kernel
    struct crossing_columns *crossings; // if the oracle goes before the kernels, else nullptr
};

struct pipeline {
    struct judged_batch judged;
    const struct lineup *lineup;
    struct pipeline_settings settings;
    struct oracle *oracle;
    void *session[MAX_KERNELS];
    // A kernel uses the error scale of the first one whose contract means the same.
    struct error_scale *error_scale[MAX_KERNELS];
    int scale_owner[MAX_KERNELS];
    struct slot *ring;
    int depth;
};

struct pipeline_settings pipeline_default_settings(enum vector_set set) {
    struct pipeline_settings settings = {.vector_set = set, .oracle = oracle_default_settings(set)};
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        settings.bounds[precision][1] = (double)INFINITY;
    }
    return settings;
}

struct pipeline *pipeline_new(const struct pipeline_settings *settings,
                              const struct lineup *lineup) {
    struct pipeline *pipeline = allocate(1, sizeof *pipeline);
    pipeline->lineup = lineup;
    pipeline->settings = *settings;
    pipeline->oracle = oracle_new(&settings->oracle);
    pipeline->judged.kernel_count = lineup->count;
    pipeline->judged.kernel = allocate((size_t)lineup->count, sizeof(struct verdicts));
    pipeline->depth = lineup_depth(lineup);
    bool needs_valid = false;
    for (int i = 0; i < lineup->count; i++) {
        const struct kernel *kernel = &lineup->kernel[i];
        int owner = 0;
        while (!contract_equal(contract_meaning(lineup->kernel[owner].contract),
                               contract_meaning(kernel->contract))) {
            owner++;
        }
        needs_valid |= kernel->contract.needs_valid;
        pipeline->scale_owner[i] = owner;
        pipeline->error_scale[i] = owner == i ? allocate(1, sizeof(struct error_scale)) : nullptr;
        pipeline->session[i] =
            kernel->driver->open != nullptr ? kernel->driver->open(kernel) : nullptr;
    }
    pipeline->ring = allocate((size_t)pipeline->depth, sizeof *pipeline->ring);
    for (struct slot *slot = pipeline->ring; slot < pipeline->ring + pipeline->depth; slot++) {
        slot->delivery = allocate((size_t)lineup->count, sizeof *slot->delivery);
        slot->crossings = needs_valid ? allocate(1, sizeof *slot->crossings) : nullptr;
    }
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
    for (struct slot *slot = pipeline->ring; slot < pipeline->ring + pipeline->depth; slot++) {
        for (int i = 0; i < pipeline->lineup->count; i++) {
            delivery_free(&slot->delivery[i]);
        }
        free(slot->delivery);
        free(slot->crossings);
    }
    oracle_free(pipeline->oracle);
    free(pipeline->judged.kernel);
    free(pipeline->ring);
    free(pipeline);
}

struct oracle_counts pipeline_counts(const struct pipeline *pipeline) {
    return oracle_counts(pipeline->oracle);
}

static void solve(struct pipeline *pipeline, const struct cases *cases,
                  struct crossing_columns *crossings) {
    int failed_row = 0;
    while (!oracle_solve(pipeline->oracle, cases, crossings, &failed_row)) {
        if (pipeline->settings.observer.audit_failed != nullptr) {
            struct ray_case one = cases_get(cases, failed_row);
            pipeline->settings.observer.audit_failed(&one);
        }
    }
}

static void submit(struct pipeline *pipeline, struct slot *slot) {
    const struct cases *cases = &slot->batch.cases;
    enum vector_set set = pipeline->settings.vector_set;
    (*VECTOR_PICK(batch_narrow, set))(&slot->batch);
    if (slot->crossings != nullptr) {
        solve(pipeline, cases, slot->crossings);
    }
    for (int i = 0; i < pipeline->lineup->count; i++) {
        const struct kernel *kernel = &pipeline->lineup->kernel[i];
        struct delivery *delivery = &slot->delivery[i];
        delivery->batch = &slot->batch;
        if (contract_makes_promises(kernel->contract)) {
            struct withheld withheld = (*VECTOR_PICK(promises_check, set))(
                kernel->contract, pipeline->settings.bounds[cases->precision], cases,
                slot->crossings);
            delivery_prepare(delivery, &slot->batch, withheld, set);
        }
        if (kernel->driver->submit != nullptr && delivery->batch != nullptr) {
            kernel->driver->submit(pipeline->session[i], delivery->batch);
        }
    }
}

static void collect_answers(struct pipeline *pipeline, const struct slot *slot, int i) {
    const struct kernel *kernel = &pipeline->lineup->kernel[i];
    const struct delivery *delivery = &slot->delivery[i];
    struct verdicts *verdicts = &pipeline->judged.kernel[i];
    if (delivery->batch != nullptr) {
        kernel->driver->collect(kernel, pipeline->session[i], delivery->batch, &verdicts->answers);
    }
    if (contract_makes_promises(kernel->contract)) {
        verdicts->withheld = delivery->withheld;
        delivery_unpack(delivery, slot->batch.cases.count, &verdicts->answers);
    }
}

// The oracle goes first, while kernels elsewhere are still at work.
static const struct judged_batch *collect(struct pipeline *pipeline, const struct slot *slot) {
    struct judged_batch *judged = &pipeline->judged;
    const struct cases *cases = judged->cases = &slot->batch.cases;
    enum vector_set set = pipeline->settings.vector_set;
    if (slot->crossings != nullptr) {
        judged->crossings = *slot->crossings;
    } else {
        solve(pipeline, cases, &judged->crossings);
    }
    for (int i = 0; i < pipeline->lineup->count; i++) {
        struct error_scale *scale = pipeline->error_scale[pipeline->scale_owner[i]];
        if (pipeline->scale_owner[i] == i) {
            (*VECTOR_PICK(truths_find, set))(cases, &judged->crossings,
                                             contract_meaning(pipeline->lineup->kernel[i].contract),
                                             &scale->truths);
            (*VECTOR_PICK(error_scale_make, set))(cases->precision, scale);
        }
        collect_answers(pipeline, slot, i);
        (*VECTOR_PICK(judge_answers, set))(cases, scale, &judged->kernel[i]);
    }
    return judged;
}

void pipeline_stream(struct pipeline *pipeline, struct stream stream) {
    int oldest = 0;
    int in_flight = 0;
    bool has_more = true;
    while (has_more || in_flight > 0) {
        if (has_more && in_flight < pipeline->depth) {
            struct slot *slot = &pipeline->ring[(oldest + in_flight) % pipeline->depth];
            struct batch *batch = &slot->batch;
            batch->cases.count = 0;
            stream.fill(stream.context, batch);
            has_more = batch->cases.count > 0;
            if (has_more) {
                submit(pipeline, slot);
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
    pipeline->ring->batch.cases = *cases;
    submit(pipeline, pipeline->ring);
    return collect(pipeline, pipeline->ring);
}
