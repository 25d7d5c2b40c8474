// A worker's own side: it loads a user's code, and then solves what it is sent.
#pragma once

#include "harness/kernels/users/common/exchange.h"

struct worker_loop {
    int socket, memory;
    struct buffer_layout layout;
    struct worker_state *state;
};

typedef void solver(const struct worker_loop *loop, void *code, struct ray_buffer buffer,
                    int count);

// `memory` is the worker's first argument.
struct worker_loop worker_loop_open(int socket, const char *memory);

// Tells the parent why the code cannot be loaded, and exits.
[[noreturn, gnu::format(printf, 3, 4)]]
void worker_loop_refuse(const struct worker_loop *loop, enum load_result result, const char *format,
                        ...);

// Tells the parent that the code is loaded, and on what compiler or device. It then solves requests
// until the parent has no more, and returns the exit status.
int worker_loop_run(const struct worker_loop *loop, const char *platform, solver *solve,
                    void *code);
