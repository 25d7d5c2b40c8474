// A worker's own side: it loads a user's code, and then solves what it is sent.
#pragma once

#include "harness/kernels/users/exchange.h"

struct server {
    int socket, memory;
    struct layout layout;
    struct control *control;
};

typedef void solver(const struct server *server, void *code, struct buffer buffer, int count);

// `memory` is the worker's first argument.
struct server server_open(int socket, const char *memory);

// Tells the parent how the start went. Unless the worker is ready, that is its end.
[[gnu::format(printf, 3, 4)]]
void server_report(const struct server *server, enum start start, const char *format, ...);

// Returns the exit status.
int server_run(const struct server *server, solver *solve, void *code);

// The worker for a shared library. Its further arguments are the path and the symbol.
int library_child(int socket, char **arguments);
