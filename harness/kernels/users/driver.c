#include "harness/kernels/users/driver.h"

#include "harness/kernels/users/transpose.h"
#include "reports/base/fail.h"
#include "reports/csv/case_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// A batch in flight.
struct slot {
    const struct cases *cases;
    int first_row;        // in the buffer
    uint64_t request_end; // for the first batch of a request: the number of the one after its last
};

struct session {
    const struct kernel *kernel;
    struct program *program;
    struct worker *worker;
    struct buffer buffer;
    size_t buffer_offset;
    // Batches are numbered, and these are the first that have not yet reached each stage.
    uint64_t submitted, sent, solved, collected;
    int next_row;
    struct slot slot[]; // a ring of `depth`
};

static struct slot *slot_of(struct session *session, uint64_t batch) {
    return &session->slot[batch % (uint64_t)session->kernel->depth];
}

static void *open_session(const struct kernel *kernel) {
    struct session *session =
        allocate(1, sizeof *session + (size_t)kernel->depth * sizeof(struct slot));
    struct program *program = session->program = kernel->program;
    session->kernel = kernel;
    session->worker = program->is_on_device || !atomic_exchange(&program->is_first_taken, true)
                          ? program->first_worker
                          : worker_start(&program->plan);
    if (session->worker == nullptr) {
        fail(STATUS_TROUBLE, "the kernel %s has changed during the run", kernel->name);
    }
    session->buffer = worker_add_buffer(session->worker, &session->buffer_offset);
    return session;
}

static void close_session(void *context) {
    struct session *session = context;
    worker_remove_buffer(session->worker, session->buffer);
    if (session->worker == session->program->first_worker) {
        session->program->is_first_taken = false;
    } else {
        worker_stop(session->worker);
    }
    free(session);
}

static void send_request(struct session *session) {
    struct slot *first = slot_of(session, session->sent);
    first->request_end = session->sent = session->submitted;
    worker_send(session->worker, (struct request){session->buffer_offset, first->first_row,
                                                  session->next_row - first->first_row});
}

static void submit(void *context, const struct batch *batch) {
    struct session *session = context;
    struct layout layout = session->program->plan.layout;
    uint64_t request_batches = (uint64_t)session->kernel->depth / 2;
    if (session->collected == session->submitted) { // start again where the cache is warm
        session->submitted = session->sent = session->solved = session->collected = 0;
    }
    if (session->submitted % request_batches == 0) {
        session->next_row = session->submitted / request_batches % 2 == 0 ? 0 : layout.rows / 2;
    }
    *slot_of(session, session->submitted++) = (struct slot){&batch->cases, session->next_row, 0};
    void *rows = buffer_from(session->buffer, layout, session->next_row).cases;
    int count = batch->cases.count;
    if (!precision_is_wide(layout.precision)) {
        transpose_floats(rows, batch->narrow, layout_width(layout), count);
    } else {
        transpose_doubles(rows, batch->cases.column, layout_width(layout), count);
    }
    session->next_row += count;
    if (session->submitted % request_batches == 0) {
        send_request(session);
    }
}

[[noreturn]] static void blame_ray(struct session *session, const char *fate) {
    const char *name = session->kernel->name;
    uint32_t row = session->worker->control->row;
    uint64_t end = session->program->is_on_device ? 0 : session->sent;
    for (uint64_t batch = session->solved; batch < end; batch++) {
        const struct cases *cases = slot_of(session, batch)->cases;
        if (row < (uint32_t)cases->count) {
            struct ray_case one = cases_get(cases, (int)row);
            struct text command = {};
            case_add_explain_command(&command, &one, session->kernel->options);
            fail(STATUS_TROUBLE, "the kernel %s %s on ray %" PRIu64 ". To repeat it: %s", name,
                 fate, cases->ray[row], command.bytes);
        }
        row -= (uint32_t)cases->count;
    }
    fail(STATUS_TROUBLE, "the kernel %s %s on one of many rays at once, after ray %" PRIu64, name,
         fate, slot_of(session, session->solved)->cases->ray[0] - 1);
}

static void collect(const struct kernel *kernel, void *context, const struct batch *batch,
                    struct answers *restrict answers) {
    struct session *session = context;
    const struct slot *slot = slot_of(session, session->collected);
    struct buffer buffer =
        buffer_from(session->buffer, session->program->plan.layout, slot->first_row);
    if (session->collected == session->sent) {
        send_request(session);
    }
    if (session->collected++ == session->solved) {
        char *fate = worker_await(session->worker, buffer.solved);
        if (fate != nullptr) {
            blame_ray(session, fate);
        }
        session->solved = slot->request_end;
    }
    int count = batch->cases.count;
    for (int row = 0; row < count; row++) {
        answers->hit[row] = buffer.hit[row] != 0;
        answers->t[row] = !precision_is_wide(kernel->precision) ? (double)((float *)buffer.t)[row]
                                                                : ((double *)buffer.t)[row];
    }
}

void program_free(struct program *program) {
    if (program->first_worker != nullptr) {
        worker_stop(program->first_worker);
    }
    if (program->is_on_device) {
        close(program->plan.code);
    }
    words_free(&program->plan.arguments);
    free(program->plan.path);
    free(program);
}

static void release(struct kernel *kernel) {
    program_free(kernel->program);
}

const struct kernel_driver user_driver = {open_session, submit, collect, close_session, release};
