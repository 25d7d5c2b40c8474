#include "harness/kernels/users/common/worker_loop.h"

#include "harness/kernels/users/common/supervisor.h"
#include "reports/base/fail.h"
#include "reports/base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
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

static void *map_state(const struct worker_loop *loop) {
    return checked(
        mmap(nullptr, EXCHANGE_ALIGNMENT, PROT_READ | PROT_WRITE, MAP_SHARED, loop->memory, 0));
}

struct worker_loop worker_loop_open(int socket, const char *memory) {
    if (!supervisor_start(socket, nullptr)) {
        fail(STATUS_TROUBLE, "cannot start a process for a kernel: %s", strerror(errno));
    }
    // A crash is reported by the parent, and leaves neither a core file nor a sanitizer's report.
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGSEGV, SIG_DFL);
    signal(SIGBUS, SIG_DFL);
    signal(SIGFPE, SIG_DFL);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    struct worker_loop loop = {.socket = socket, .memory = (int)strtol(memory, nullptr, 10)};
    loop.state = map_state(&loop);
    loop.layout = loop.state->layout;
    return loop;
}

static void report(struct worker_state *state, enum load_result result, const char *message) {
    constexpr int capacity = sizeof state->message;
    if (snprintf(state->message, capacity, "%s", message) >= capacity) {
        memcpy(state->message + capacity - sizeof "...", "...", sizeof "...");
    }
    state->result = result;
    sem_post(&state->loaded);
}

void worker_loop_refuse(const struct worker_loop *loop, enum load_result result, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = string_format_list(format, arguments);
    va_end(arguments);
    report(loop->state, result, message);
    _exit(EXIT_FAILURE);
}

int worker_loop_run(const struct worker_loop *loop, const char *platform, solver *solve,
                    void *code) {
    report(loop->state, LOAD_DONE, platform);
    char *memory = map_state(loop);
    size_t mapped = EXCHANGE_ALIGNMENT;
    struct solve_request request;
    while (TEMP_FAILURE_RETRY(read(loop->socket, &request, sizeof request)) == sizeof request) {
        size_t needed = request.buffer_offset + buffer_size(loop->layout);
        if (needed > mapped) {
            memory = checked(mremap(memory, mapped, needed, MREMAP_MAYMOVE));
            mapped = needed;
        }
        struct ray_buffer buffer = buffer_at(memory + request.buffer_offset, loop->layout);
        solve(loop, code, buffer_from(buffer, loop->layout, request.first), request.count);
        fflush(stdout);
        loop->state->row = 0;
        loop->state->requests_done++;
        sem_post(buffer.solved);
    }
    return EXIT_SUCCESS;
}
