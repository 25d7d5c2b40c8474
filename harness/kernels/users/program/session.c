#include "harness/kernels/users/program/session.h"

#include "harness/kernels/users/program/protocol.h"
#include "reports/base/fail.h"
#include "reports/csv/case_text.h"

#include <inttypes.h>
#include <stdlib.h>

struct session {
    const struct kernel *kernel;
    struct process *process;
    bool has_answered; // this process, or one before it
    bool is_checked;   // that this process runs the code that was hashed
    uint64_t submitted, collected;
    struct text waiting[]; // a ring of `depth` batches
};

static struct text *text_of(struct session *session, uint64_t batch) {
    return &session->waiting[batch % (uint64_t)session->kernel->depth];
}

static void *open_session(const struct kernel *kernel) {
    struct session *session =
        allocate(1, sizeof *session + (size_t)kernel->depth * sizeof(struct text));
    session->kernel = kernel;
    return session;
}

static void send_next(struct session *session) {
    if (session->process == nullptr) {
        session->process = program_start(session->kernel, false);
        session->is_checked = false;
    }
    process_send(session->process, text_of(session, session->collected));
}

static void submit(void *context, const struct batch *batch) {
    struct session *session = context;
    struct text *text = text_of(session, session->submitted);
    text->length = 0;
    protocol_add_batch(text, &batch->cases, 0, batch->cases.count);
    if (session->submitted++ == session->collected) {
        send_next(session);
    }
}

[[noreturn]] static void fail_in_batch(const struct session *session, const struct cases *cases,
                                       struct fault fault) {
    const struct kernel *kernel = session->kernel;
    if (fault.row >= 0) {
        bool is_first = fault.kind != FAULT_NOT_ANSWER && !session->has_answered && fault.row == 0;
        struct ray_case one = cases_get(cases, fault.row);
        struct text command = {};
        case_add_explain_command(&command, &one, kernel->options);
        fail(STATUS_TROUBLE, "the kernel %s %s%s on ray %" PRIu64 ". To repeat it: %s",
             kernel->name, fault.what, is_first ? " before its first answer," : "",
             cases->ray[fault.row], command.bytes);
    }
    if (fault.kind == FAULT_HELD_BACK || fault.kind == FAULT_TOO_MANY) {
        fail(STATUS_TROUBLE, "the kernel %s %s", kernel->name, fault.what);
    }
    fail(STATUS_TROUBLE, "the kernel %s %s %s the batch of rays %" PRIu64 " to %" PRIu64 "%s",
         kernel->name, fault.what, fault.kind == FAULT_NOT_ANSWER ? "after" : "in", cases->ray[0],
         cases->ray[cases->count - 1],
         fault.kind == FAULT_NOT_ANSWER ? "" : ". No one ray was found to cause it");
}

// A program has read its files by the time of its first answer.
static void check_unchanged(const struct session *session) {
    const char *path = program_changed_file(session->process->program);
    if (path != nullptr) {
        fail(STATUS_TROUBLE, "the kernel %s has changed during the run: %s was written to",
             session->kernel->name, path);
    }
}

// After a fault, the next batch starts a new process.
static struct fault receive(struct session *session, const struct cases *cases,
                            struct answers *answers) {
    struct fault fault =
        fault_read_answers(session->kernel, session->process, cases->count, answers);
    if (!session->is_checked) {
        check_unchanged(session);
        session->is_checked = true;
    }
    session->collected++;
    if (fault.kind == FAULT_NONE) {
        session->has_answered = true;
        return fault;
    }
    process_stop(session->process);
    session->process = nullptr;
    return fault_find_ray(session->kernel, cases, fault, answers);
}

static void collect(const struct kernel *, void *context, const struct batch *batch,
                    struct answers *answers) {
    struct session *session = context;
    struct fault fault = receive(session, &batch->cases, answers);
    if (fault.kind != FAULT_NONE) {
        fail_in_batch(session, &batch->cases, fault);
    }
    if (session->collected < session->submitted) {
        send_next(session);
    }
}

// A program that has never answered is broken as a whole, and not by a ray.
static struct kernel_death attempt(void *context, const struct batch *batch,
                                   struct answers *answers) {
    struct session *session = context;
    submit(session, batch);
    struct fault fault = receive(session, &batch->cases, answers);
    if (fault.kind == FAULT_NONE) {
        return (struct kernel_death){};
    }
    if ((fault.kind != FAULT_ENDED && fault.kind != FAULT_HUNG) || fault.row < 0 ||
        (fault.row == 0 && !session->has_answered)) {
        fail_in_batch(session, &batch->cases, fault);
    }
    session->has_answered = true;
    return (struct kernel_death){fault.what, fault.row, fault.kind == FAULT_HUNG};
}

static void close_session(void *context) {
    struct session *session = context;
    if (session->process != nullptr) {
        // The answers to a batch that was never collected are no fault.
        struct fault fault = session->collected == session->submitted
                                 ? fault_check_rest(session->kernel, session->process, true)
                                 : (struct fault){};
        process_stop(session->process);
        if (fault.kind != FAULT_NONE) {
            fail(STATUS_TROUBLE, "the kernel %s %s", session->kernel->name, fault.what);
        }
    }
    for (int i = 0; i < session->kernel->depth; i++) {
        text_free(&session->waiting[i]);
    }
    free(session);
}

static void release(struct kernel *kernel) {
    free(kernel->driver_data);
}

void session_attach(struct kernel *kernel, const struct program *program, int hang_seconds) {
    static const struct kernel_driver driver = {.open = open_session,
                                                .submit = submit,
                                                .collect = collect,
                                                .close = close_session,
                                                .release = release,
                                                .attempt = attempt};
    struct program_plan *plan = allocate(1, sizeof *plan);
    *plan = (struct program_plan){program, hang_seconds};
    kernel->driver = &driver;
    kernel->driver_data = plan;
}
