// Our side of a process that runs a user's code.
#pragma once

#include "harness/users/child.h"
#include "harness/users/exchange.h"

// All that it takes to start one.
struct worker_plan {
    char *path; // of the user's file, for messages
    const char *role;
    struct words arguments;
    int code; // a memory file that the arguments name, or -1
    struct layout layout;
    int hang_seconds;
};

struct worker {
    const struct worker_plan *plan;
    struct child child;
    int memory;
    size_t memory_size;
    struct desk *desk;
};

// Returns once the code is loaded; nullptr if it lacks the symbol. The plan must outlive the
// worker.
struct worker *worker_start(const struct worker_plan *plan);
void worker_stop(struct worker *worker);

// Any number of threads may have a tray with one worker, and use the functions below at once.
struct tray worker_add_tray(struct worker *worker, size_t *offset);
void worker_remove_tray(const struct worker *worker, struct tray tray);

void worker_send(const struct worker *worker, struct errand errand);

// Sleeps until the worker posts the semaphore, and returns nullptr. If it never will, returns what
// became of it, such as "crashed (Aborted)".
char *worker_await(const struct worker *worker, sem_t *semaphore);
