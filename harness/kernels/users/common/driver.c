#include "harness/kernels/users/common/driver.h"

#include "harness/kernels/users/common/transpose.h"
#include "reports/base/fail.h"
#include "reports/csv/case_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// A kernel's driver_data.
struct workers {
    struct worker_plan plan;
    struct worker *first; // for all threads if the plan says so, and else for the first that asks
    atomic_bool is_first_taken;
};

// A batch in flight.
struct slot {
    const struct cases *cases;
    int first_row;        // in the buffer
    uint64_t request_end; // for the first batch of a request: the number of the one after its last
};

struct session {
    const struct kernel *kernel;
    struct workers *workers;
    struct worker *worker;
    struct ray_buffer buffer;
    size_t buffer_offset;
    // Batches are numbered, and these are the first that have not yet reached each stage.
    uint64_t submitted, sent, solved, collected;
    int next_row;
    struct slot slot[]; // a ring of `depth`
};

static struct slot *slot_of(struct session *session, uint64_t batch) {
    return &session->slot[batch % (uint64_t)session->kernel->depth];
}

static void attach(struct session *session, struct worker *worker, uint64_t code_hash) {
    if (worker == nullptr || worker->code.hash != code_hash) {
        fail(STATUS_TROUBLE, "the kernel %s has changed during the run", session->kernel->name);
    }
    session->worker = worker;
    session->buffer = worker_add_buffer(worker, &session->buffer_offset);
}

static void *open_session(const struct kernel *kernel) {
    struct session *session =
        allocate(1, sizeof *session + (size_t)kernel->depth * sizeof(struct slot));
    struct workers *workers = session->workers = kernel->driver_data;
    session->kernel = kernel;
    bool takes_first = workers->plan.is_shared || !atomic_exchange(&workers->is_first_taken, true);
    attach(session, takes_first ? workers->first : worker_start(&workers->plan),
           workers->first->code.hash);
    return session;
}

static void close_session(void *context) {
    struct session *session = context;
    worker_remove_buffer(session->worker, session->buffer);
    if (session->worker == session->workers->first) {
        session->workers->is_first_taken = false;
    } else {
        worker_stop(session->worker);
    }
    free(session);
}

static void send_request(struct session *session) {
    struct slot *first = slot_of(session, session->sent);
    first->request_end = session->sent = session->submitted;
    worker_send(session->worker, (struct solve_request){session->buffer_offset, first->first_row,
                                                        session->next_row - first->first_row});
}

static void submit(void *context, const struct batch *batch) {
    struct session *session = context;
    struct buffer_layout layout = session->workers->plan.layout;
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

[[noreturn]] static void fail_at_ray(struct session *session, const char *failure) {
    const char *name = session->kernel->name;
    uint32_t row = session->worker->state->row;
    uint64_t end = session->workers->plan.is_shared ? 0 : session->sent;
    for (uint64_t batch = session->solved; batch < end; batch++) {
        const struct cases *cases = slot_of(session, batch)->cases;
        if (row < (uint32_t)cases->count) {
            struct ray_case one = cases_get(cases, (int)row);
            struct text command = {};
            case_add_explain_command(&command, &one, session->kernel->options);
            fail(STATUS_TROUBLE, "the kernel %s %s on ray %" PRIu64 ". To repeat it: %s", name,
                 failure, cases->ray[row], command.bytes);
        }
        row -= (uint32_t)cases->count;
    }
    fail(STATUS_TROUBLE, "the kernel %s %s on one of many rays at once, after ray %" PRIu64, name,
         failure, slot_of(session, session->solved)->cases->ray[0] - 1);
}

// Returns how the worker died, or nullptr. The answers are then good only up to its row.
static char *receive(struct session *session, const struct batch *batch,
                     struct answers *restrict answers) {
    const struct kernel *kernel = session->kernel;
    const struct slot *slot = slot_of(session, session->collected);
    struct ray_buffer buffer =
        buffer_from(session->buffer, session->workers->plan.layout, slot->first_row);
    if (session->collected == session->sent) {
        send_request(session);
    }
    char *failure = nullptr;
    if (session->collected++ == session->solved) {
        failure = worker_await(session->worker, buffer.solved);
        const char *path = loaded_code_overwritten(&session->worker->code);
        if (path != nullptr) { // which explains a crash too
            fail(STATUS_TROUBLE, "the kernel %s has changed during the run: %s was written to",
                 kernel->name, path);
        }
        session->solved = failure == nullptr ? slot->request_end : session->solved;
    }
    int count = batch->cases.count;
    for (int row = 0; row < count; row++) {
        answers->hit[row] = buffer.hit[row] != 0;
        answers->t[row] = !precision_is_wide(kernel->precision) ? (double)((float *)buffer.t)[row]
                                                                : ((double *)buffer.t)[row];
    }
    return failure;
}

static void collect(const struct kernel *, void *session, const struct batch *batch,
                    struct answers *answers) {
    char *failure = receive(session, batch, answers);
    if (failure != nullptr) {
        fail_at_ray(session, failure);
    }
}

static void replace_worker(struct session *session) {
    struct workers *workers = session->workers;
    struct worker *dead = session->worker;
    worker_remove_buffer(dead, session->buffer);
    attach(session, worker_start(&workers->plan), dead->code.hash);
    workers->first = dead == workers->first ? session->worker : workers->first;
    worker_stop(dead);
}

static struct kernel_death attempt(void *context, const struct batch *batch,
                                   struct answers *answers) {
    struct session *session = context;
    submit(session, batch);
    char *failure = receive(session, batch, answers);
    if (failure == nullptr) {
        return (struct kernel_death){};
    }
    uint32_t row = session->worker->state->row;
    if (session->workers->plan.is_shared || row >= (uint32_t)batch->cases.count) {
        fail_at_ray(session, failure); // no one ray is to blame
    }
    replace_worker(session);
    return (struct kernel_death){failure, (int)row, strncmp(failure, "hung", strlen("hung")) == 0};
}

static void workers_free(struct workers *workers) {
    if (workers->first != nullptr) {
        worker_stop(workers->first);
    }
    if (workers->plan.code >= 0) {
        close(workers->plan.code);
    }
    words_free(&workers->plan.arguments);
    free(workers->plan.path);
    free(workers);
}

static void release(struct kernel *kernel) {
    workers_free(kernel->driver_data);
}

struct worker_plan driver_plan(const struct load_job *job, const char *role) {
    return (struct worker_plan){.path = string_copy(job->request->what),
                                .role = role,
                                .code = -1,
                                .layout = {job->shape->id, job->precision, job->depth * BATCH},
                                .hang_seconds = job->hang_seconds};
}

const struct worker_state *driver_attach(struct kernel *kernel, struct worker_plan plan) {
    static const struct kernel_driver driver = {open_session,  submit,  collect,
                                                close_session, release, attempt};
    struct workers *workers = allocate(1, sizeof *workers);
    workers->plan = plan;
    workers->first = worker_start(&workers->plan);
    if (workers->first == nullptr) {
        workers_free(workers);
        return nullptr;
    }
    kernel->driver = &driver;
    kernel->driver_data = workers;
    return workers->first->state;
}
