#include "harness/library/callback.h"

#include "harness/library/numbers.h"
#include "reference/memory.h"

#include <stdlib.h>

struct session {
    union {
        rayulp_case_f32 f32[BATCH];
        rayulp_case_f64 f64[BATCH];
    } cases;
    union {
        float f32[BATCH];
        double f64[BATCH];
    } t;
};

static void *open_session(const struct kernel *) {
    return allocate(1, sizeof(struct session));
}

// Nothing of ours may do arithmetic here, not even widen a float: it could be flushed, or trap.
[[gnu::noinline]]
static void ask(const struct callback *callback, struct session *session, int count, int32_t *hit) {
    thread_state_set(callback->state);
    for (int row = 0; row < count; row++) {
        hit[row] =
            (callback->f32 != nullptr
                 ? callback->f32(&session->cases.f32[row], &session->t.f32[row], callback->user)
                 : callback->f64(&session->cases.f64[row], &session->t.f64[row], callback->user)) !=
            0;
    }
    thread_state_set_ours();
}

static void collect(const struct kernel *kernel, void *opened, const struct batch *batch,
                    struct answers *answers) {
    struct session *session = opened;
    const struct cases *cases = &batch->cases;
    cases_put(&session->cases, 0, cases);
    for (size_t row = 0; row < BATCH; row++) {
        number_put(&session->t, cases->precision, row, cases->column[COLUMN_T_MAX][row]);
    }
    ask(kernel->driver_data, session, cases->count, answers->hit);
    for (size_t row = 0; row < BATCH; row++) {
        answers->t[row] = number_at(&session->t, cases->precision, row);
    }
}

const struct kernel_driver callback_driver = {
    .open = open_session, .collect = collect, .close = free};
