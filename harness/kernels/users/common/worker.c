#include "harness/kernels/users/common/worker.h"

#include "reports/base/fail.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

constexpr int TICKS_A_SECOND = 20;
constexpr int NANOSECONDS = 1'000'000'000;

static void *map_more(struct worker *worker, size_t size, size_t *offset) {
    static pthread_mutex_t growing = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&growing);
    *offset = worker->memory_size;
    worker->memory_size += size;
    void *part = ftruncate(worker->memory, (off_t)worker->memory_size) == 0
                     ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, worker->memory,
                            (off_t)*offset)
                     : MAP_FAILED;
    if (part == MAP_FAILED) {
        fail(STATUS_TROUBLE, "cannot share memory with a kernel: %s", strerror(errno));
    }
    pthread_mutex_unlock(&growing);
    return part;
}

// False if the code lacks the symbol.
static bool await_load(struct worker *worker) {
    struct worker_state *state = worker->state;
    char *failure = worker_await(worker, &state->loaded);
    if (failure != nullptr) {
        fail(STATUS_TROUBLE, "the kernel %s %s while it was being loaded", worker->plan->path,
             failure);
    }
    state->message[sizeof state->message - 1] = '\0';
    if (state->result != LOAD_DONE && state->result != LOAD_LACKS_FUNCTION) {
        fail(state->result == LOAD_BAD_INPUT ? STATUS_BAD_INPUT : STATUS_TROUBLE,
             "cannot load %s: %s", worker->plan->path, state->message);
    }
    worker->code = state->code;
    return state->result == LOAD_DONE;
}

struct worker *worker_start(const struct worker_plan *plan) {
    struct worker *worker = allocate(1, sizeof *worker);
    worker->plan = plan;
    worker->memory = memory_file_new("");
    worker->state = map_more(worker, EXCHANGE_ALIGNMENT, &(size_t){});
    worker->state->layout = plan->layout;
    sem_init(&worker->state->loaded, true, 0);
    struct words arguments = {};
    words_add(&arguments, "%d", worker->memory);
    words_add_all(&arguments, plan->arguments.word);
    worker->child = child_start(plan->role, &arguments, (int[]){worker->memory, plan->code, -1});
    words_free(&arguments);
    if (!await_load(worker)) {
        worker_stop(worker);
        return nullptr;
    }
    return worker;
}

void worker_stop(struct worker *worker) {
    child_kill(worker->child);
    munmap(worker->state, EXCHANGE_ALIGNMENT);
    close(worker->memory);
    free(worker);
}

struct ray_buffer worker_add_buffer(struct worker *worker, size_t *offset) {
    char *base = map_more(worker, buffer_size(worker->plan->layout), offset);
    struct ray_buffer buffer = buffer_at(base, worker->plan->layout);
    sem_init(buffer.solved, true, 0);
    return buffer;
}

void worker_remove_buffer(const struct worker *worker, struct ray_buffer buffer) {
    void *base = buffer.solved;
    madvise(base, buffer_size(worker->plan->layout), MADV_REMOVE);
    munmap(base, buffer_size(worker->plan->layout));
}

// If the worker has died, worker_await will say so.
void worker_send(const struct worker *worker, struct solve_request request) {
    TEMP_FAILURE_RETRY(send(worker->child.socket, &request, sizeof request, MSG_NOSIGNAL));
}

static bool is_posted_within_a_tick(sem_t *semaphore) {
    struct timespec limit;
    clock_gettime(CLOCK_MONOTONIC, &limit);
    limit.tv_nsec += NANOSECONDS / TICKS_A_SECOND;
    limit.tv_sec += limit.tv_nsec / NANOSECONDS;
    limit.tv_nsec %= NANOSECONDS;
    return TEMP_FAILURE_RETRY(sem_clockwait(semaphore, CLOCK_MONOTONIC, &limit)) == 0;
}

// Ticks are counted, not the clock, so that a job that was suspended has not hung.
char *worker_await(const struct worker *worker, sem_t *semaphore) {
    uint64_t last_progress = UINT64_MAX;
    for (int idle_ticks = 0; !is_posted_within_a_tick(semaphore); idle_ticks++) {
        siginfo_t end = {};
        waitid(P_PID, (id_t)worker->child.pid, &end, WEXITED | WNOHANG | WNOWAIT);
        if (end.si_pid != 0 && sem_trywait(semaphore) == 0) {
            break;
        }
        if (end.si_pid != 0) {
            return end.si_code == CLD_EXITED
                       ? string_format("exited (status %d)", end.si_status)
                       : string_format("crashed (%s)", strsignal(end.si_status));
        }
        uint64_t progress = (uint64_t)worker->state->requests_done << 32 | worker->state->row;
        idle_ticks = progress == last_progress ? idle_ticks : 0;
        last_progress = progress;
        if (idle_ticks >= worker->plan->hang_seconds * TICKS_A_SECOND) {
            return string_format("hung (no answer in %d s; see --hang-after)",
                                 worker->plan->hang_seconds);
        }
    }
    return nullptr;
}
