#include "harness/engine/spread.h"

#include "reports/base/fail.h"

#include <stdatomic.h>
#include <stdlib.h>

// Threads claim this many batches at a time.
constexpr int PIECE = 8;

struct worker {
    const struct spread *spread;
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
    return *index < worker->spread->batches;
}

static void fill(void *context, struct batch *batch) {
    struct worker *worker = context;
    const struct spread *spread = worker->spread;
    uint64_t place = worker->filled++ % worker->depth;
    while (batch->cases.count == 0 && claim_batch(worker, &worker->index[place])) {
        spread->fill(spread->context, worker->index[place],
                     worker->notes + place * spread->note_size, &batch->cases);
    }
}

static void take(void *context, const struct judged_batch *judged) {
    struct worker *worker = context;
    const struct spread *spread = worker->spread;
    uint64_t place = worker->taken++ % worker->depth;
    spread->take(spread->context, worker->index[place], worker->notes + place * spread->note_size,
                 judged);
}

static void work(struct crew *crew, const struct spread *spread, _Atomic uint64_t *next_unclaimed) {
    uint64_t depth = (uint64_t)lineup_depth(crew->lineup);
    depth = depth <= spread->batches ? depth : spread->batches + 1;
    struct worker worker = {
        .spread = spread,
        .next_unclaimed = next_unclaimed,
        .depth = depth,
        .index = allocate(depth, sizeof *worker.index),
        .notes = allocate(1, depth * spread->note_size + 1),
    };
    pipeline_stream(crew_pipeline(crew), (struct stream){fill, take, &worker});
    free(worker.index);
    free(worker.notes);
}

void spread_run(struct crew *crew, struct spread spread) {
    _Atomic uint64_t next_unclaimed = 0;
#pragma omp parallel num_threads(threads_for(&crew->settings, spread.batches / PIECE))
    work(crew, &spread, &next_unclaimed);
}

void spread_run_alone(struct crew *crew, struct spread spread) {
    _Atomic uint64_t next_unclaimed = 0;
    work(crew, &spread, &next_unclaimed);
}

struct crew *crew_for_one(const struct engine_settings *settings, struct lineup *lineup,
                          int kernel) {
    struct lineup *own = allocate(1, sizeof *own);
    own->shape = lineup->shape;
    own->precision = lineup->precision;
    own->kernel[own->count++] = lineup->kernel[kernel];
    return crew_new(settings, own);
}
