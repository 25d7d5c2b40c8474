#include "harness/kernels/users/serve.h"

#include "harness/kernels/users/child.h"
#include "reports/base/fail.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static void *checked(void *mapping) {
    if (mapping == MAP_FAILED) {
        fail(STATUS_TROUBLE, "a kernel's process cannot map its rays: %s", strerror(errno));
    }
    return mapping;
}

static void *map_start(const struct server *server) {
    return checked(
        mmap(nullptr, EXCHANGE_ALIGNMENT, PROT_READ | PROT_WRITE, MAP_SHARED, server->memory, 0));
}

struct server server_open(int socket, const char *memory) {
    child_follow_parent(socket, SIGKILL);
    // A crash is reported by the parent, and leaves neither a core file nor a sanitizer's report.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGSEGV, SIG_DFL);
    signal(SIGBUS, SIG_DFL);
    signal(SIGFPE, SIG_DFL);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    struct server server = {.socket = socket, .memory = (int)strtol(memory, nullptr, 10)};
    server.control = map_start(&server);
    server.layout = server.control->layout;
    return server;
}

void server_report(const struct server *server, enum start start, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(server->control->note, sizeof server->control->note, format, arguments);
    va_end(arguments);
    server->control->start = start;
    sem_post(&server->control->started);
    if (start != START_READY) {
        _exit(EXIT_FAILURE);
    }
}

int server_run(const struct server *server, solver *solve, void *code) {
    char *memory = map_start(server);
    size_t mapped = EXCHANGE_ALIGNMENT;
    struct request request;
    while (TEMP_FAILURE_RETRY(read(server->socket, &request, sizeof request)) == sizeof request) {
        size_t needed = request.buffer_offset + buffer_size(server->layout);
        if (needed > mapped) {
            memory = checked(mremap(memory, mapped, needed, MREMAP_MAYMOVE));
            mapped = needed;
        }
        struct buffer buffer = buffer_at(memory + request.buffer_offset, server->layout);
        solve(server, code, buffer_from(buffer, server->layout, request.first), request.count);
        fflush(stdout);
        server->control->row = 0;
        server->control->requests++;
        sem_post(buffer.solved);
    }
    kill(0, SIGKILL); // the parent is gone, and whatever the kernel started goes too
    return EXIT_FAILURE;
}
