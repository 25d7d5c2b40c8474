#include "harness/users/serve.h"

#include "harness/users/child.h"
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
    server.desk = map_start(&server);
    server.layout = server.desk->layout;
    return server;
}

void server_report(const struct server *server, enum start start, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(server->desk->note, sizeof server->desk->note, format, arguments);
    va_end(arguments);
    server->desk->start = start;
    sem_post(&server->desk->started);
    if (start != START_READY) {
        _exit(EXIT_FAILURE);
    }
}

int server_run(const struct server *server, solver *solve, void *code) {
    char *memory = map_start(server);
    size_t mapped = EXCHANGE_ALIGNMENT;
    struct errand errand;
    while (TEMP_FAILURE_RETRY(read(server->socket, &errand, sizeof errand)) == sizeof errand) {
        size_t needed = errand.tray_offset + tray_size(server->layout);
        if (needed > mapped) {
            memory = checked(mremap(memory, mapped, needed, MREMAP_MAYMOVE));
            mapped = needed;
        }
        struct tray tray = tray_at(memory + errand.tray_offset, server->layout);
        solve(server, code, tray_from(tray, server->layout, errand.first), errand.count);
        fflush(stdout);
        server->desk->row = 0;
        server->desk->errands++;
        sem_post(tray.solved);
    }
    kill(0, SIGKILL); // the parent is gone, and whatever the kernel started goes too
    return EXIT_FAILURE;
}
