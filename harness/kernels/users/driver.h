// The driver of users' kernels. It gathers batches into requests, to make the hand-off cheap, and
// keeps two requests in flight, so that a worker solves one while the oracle solves the other.
#pragma once

#include "harness/kernels/kernel.h"
#include "harness/kernels/users/worker.h"

// A kernel's `program`. Its `depth` must be even, and the greatest in its lineup.
struct program {
    struct worker_plan plan;
    // A device has one worker for all threads. Otherwise each thread has its own, since the user's
    // code need not be thread-safe, and the first to ask gets this one.
    bool is_on_device;
    struct worker *first_worker;
    atomic_bool is_first_taken;
};

extern const struct kernel_driver user_driver;

void program_free(struct program *program);
