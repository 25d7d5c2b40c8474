// Our side of a process that runs a user's code.
#pragma once

#include "harness/kernels/users/common/child.h"
#include "harness/kernels/users/common/exchange.h"

// All that it takes to start one.
struct worker_plan {
    char *path; // of the user's file, for messages
    const char *role;
    struct words arguments;
    int code; // a memory file that the arguments name, or -1
    struct buffer_layout layout;
    int hang_seconds;
    // One worker then takes every thread's rays, and solves many at once, as a device does.
    // Otherwise each thread has its own, since users' code need not be thread-safe.
    bool is_shared;
};

struct worker {
    const struct worker_plan *plan;
    struct child child;
    int memory;
    size_t memory_size;
    struct worker_state *state;
    struct loaded_code code; // a copy, which the kernel cannot write to
};

// Returns once the code is loaded; nullptr if it lacks the symbol. The plan must outlive the
// worker.
struct worker *worker_start(const struct worker_plan *plan);
void worker_stop(struct worker *worker);

// Any number of threads may have a buffer with one worker, and use the functions below at once.
struct ray_buffer worker_add_buffer(struct worker *worker, size_t *offset);
void worker_remove_buffer(const struct worker *worker, struct ray_buffer buffer);

void worker_send(const struct worker *worker, struct solve_request request);

// Sleeps until the worker posts the semaphore, and returns nullptr. If it never will, returns the
// cause, such as "crashed (Aborted)".
char *worker_await(const struct worker *worker, sem_t *semaphore);
