#include "harness/analyses/bench/stopwatch.h"

#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>

// Few enough to stay in the cache, and too many for a branch predictor to learn.
constexpr int TIMED_BATCHES = 32;
// The kernels take turns, so that a slow spell of the machine does not fall on one of them.
constexpr int ROUNDS = 5;

struct trial {
    const struct kernel *kernel;
    void *session;
    struct batch *batch; // TIMED_BATCHES of them
    struct answers *answers;
};

// Solves some batches, and returns how many.
typedef int pass(const struct trial *trial);

static int pass_ray_by_ray(const struct trial *trial) {
    void (*solve_row)(const void *, int, struct answers *) = trial->kernel->formula->solve_row;
    for (int i = 0; i < TIMED_BATCHES; i++) {
        const void *columns = batch_columns(&trial->batch[i]);
        for (int row = 0; row < BATCH; row++) {
            solve_row(columns, row, trial->answers);
        }
    }
    return TIMED_BATCHES;
}

static int pass_in_batches(const struct trial *trial) {
    const struct kernel *kernel = trial->kernel;
    // Long beside the time that it takes to fill the kernel's queue and to drain it.
    int count = TIMED_BATCHES * (1 + kernel->depth / 8);
    for (int submitted = 0, collected = 0; collected < count; collected++) {
        for (; submitted < count && submitted < collected + kernel->depth; submitted++) {
            if (kernel->driver->submit != nullptr) {
                kernel->driver->submit(trial->session, &trial->batch[submitted % TIMED_BATCHES]);
            }
        }
        kernel->driver->collect(kernel, trial->session, &trial->batch[collected % TIMED_BATCHES],
                                trial->answers);
    }
    return count;
}

// Nanoseconds a ray in the fastest pass, since whatever else the machine does only adds time.
static double fastest_pass(pass *solve, const struct trial *trial, double seconds) {
    double fastest = (double)INFINITY;
    double now = seconds_now();
    const double end = now + seconds;
    do {
        double start = now;
        int batches = solve(trial);
        now = seconds_now();
        fastest = fmin(fastest, 1e9 * (now - start) / (batches * BATCH));
    } while (now < end);
    return fastest;
}

static void take_turn(const struct trial *trial, double seconds, struct cost *cost) {
    if (trial->kernel->formula != nullptr) {
        cost->ns_single = fmin(cost->ns_single, fastest_pass(pass_ray_by_ray, trial, seconds));
    }
    cost->ns_batch = fmin(cost->ns_batch, fastest_pass(pass_in_batches, trial, seconds));
}

// The family's first rays that are not withheld from the kernel.
static struct batch *timed_batches_new(struct pool *pool, int kernel,
                                       const struct generator *generator) {
    struct batch *batch = allocate(TIMED_BATCHES, sizeof *batch);
    struct cases *cases = allocate(1, sizeof *cases);
    bool has_promises = contract_makes_promises(pool->lineup->kernel[kernel].contract);
    int kept = 0;
    for (uint64_t first = 1; kept < TIMED_BATCHES * BATCH; first += BATCH) {
        generator_fill(generator, first, BATCH, cases);
        struct row_set withheld = {};
        if (has_promises) {
            withheld = pipeline_judge(pool_pipeline(pool), cases)->kernel[kernel].withheld.any;
        }
        for (int row = 0; row < BATCH && kept < TIMED_BATCHES * BATCH; row++) {
            if (!row_set_has(&withheld, row)) {
                struct ray_case one = cases_get(cases, row);
                cases_append(&batch[kept++ / BATCH].cases, &one, cases->ray[row]);
            }
        }
    }
    for (int i = 0; i < TIMED_BATCHES; i++) {
        (*VECTOR_PICK(batch_narrow, generator->vector_set))(&batch[i]);
    }
    free(cases);
    return batch;
}

void stopwatch_time(struct pool *pool, const struct group *group, const struct generator *generator,
                    double seconds, struct costs *costs) {
    struct answers answers;
    struct trial trial[MAX_KERNELS];
    int count = 0;
    for (int i = 0; i < pool->lineup->count; i++) {
        const struct kernel *kernel = &pool->lineup->kernel[i];
        if (group_find_kernel(group, kernel->name) >= 0) {
            struct batch *batch = timed_batches_new(pool, i, generator);
            void *session =
                kernel->driver->open != nullptr ? kernel->driver->open(kernel) : nullptr;
            costs->kernel[count] = (struct cost){(double)NAN, (double)NAN};
            trial[count++] = (struct trial){kernel, session, batch, &answers};
        }
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++) {
            take_turn(&trial[i], seconds / ROUNDS, &costs->kernel[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        if (trial[i].kernel->driver->close != nullptr) {
            trial[i].kernel->driver->close(trial[i].session);
        }
        free(trial[i].batch);
    }
}
