#include "harness/kernels/users/program/process.h"

#include "harness/kernels/users/common/supervisor.h"
#include "harness/kernels/users/program/program.h"
#include "reports/base/fail.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int TICKS_A_SECOND = 20;
constexpr int STREAMS = 3;
constexpr size_t READ_SIZE = 1 << 16;

struct process *process_start(const struct program *program, bool is_quiet) {
    int input[2], output[2];
    int errors = is_quiet ? open("/dev/null", O_WRONLY | O_CLOEXEC)
                          : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (errors < 0 || pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0) {
        fail(STATUS_TROUBLE, "cannot make pipes to a program: %s", strerror(errno));
    }
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    const int streams[STREAMS + 1] = {input[0], output[1], errors, -1};
    struct words arguments = {};
    for (int i = 0; i < STREAMS; i++) {
        words_add(&arguments, "%d", streams[i]);
    }
    words_add(&arguments, "%s", program->files.word[0]);
    words_add_all(&arguments, program->words.word);
    struct process *process = allocate(1, sizeof *process);
    *process = (struct process){.program = program,
                                .child = child_start(PROGRAM_ROLE, &arguments, streams),
                                .input = input[1],
                                .output = output[0],
                                .input_reader = input[0]};
    words_free(&arguments);
    close(output[1]);
    close(errors);
    return process;
}

// The supervisor keeps the output open until it has killed all that the program started. So the end
// of the output is the end of the program.
int process_main(int socket, char **arguments) {
    if (supervisor_start(socket, nullptr)) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        for (int stream = 0; stream < STREAMS; stream++) {
            int given = (int)strtol(arguments[stream], nullptr, 10);
            dup2(given, stream);
            close(given);
        }
        execv(arguments[STREAMS], arguments + STREAMS + 1);
    }
    send(socket, &errno, sizeof errno, MSG_NOSIGNAL);
    return EXIT_FAILURE;
}

void process_close_input(struct process *process) {
    if (process->input >= 0) {
        close(process->input);
    }
    process->input = -1;
}

void process_stop(struct process *process) {
    child_kill(process->child);
    process_close_input(process);
    close(process->input_reader);
    close(process->output);
    text_free(&process->unsent);
    text_free(&process->received);
    free(process);
}

static void write_some(struct process *process) {
    ssize_t length = write(process->input, process->unsent.bytes + process->sent,
                           process->unsent.length - process->sent);
    process->sent += length > 0 ? (size_t)length : 0;
    if (process->sent == process->unsent.length) {
        process->sent = process->unsent.length = 0;
    }
}

void process_send(struct process *process, const struct text *text) {
    text_add_bytes(&process->unsent, text->bytes, text->length);
    write_some(process);
}

// False at the end of the output.
static bool read_some(struct process *process) {
    struct text *received = &process->received;
    char *end = text_reserve(received, READ_SIZE) - process->taken;
    received->length -= process->taken;
    memmove(received->bytes, received->bytes + process->taken, received->length);
    process->taken = 0;
    ssize_t length = TEMP_FAILURE_RETRY(read(process->output, end, READ_SIZE));
    received->length += length > 0 ? (size_t)length : 0;
    return length > 0;
}

// nullptr if no whole line has come.
static const char *take_line(struct process *process) {
    size_t left = process->received.length - process->taken;
    if (left == 0) {
        return nullptr;
    }
    char *start = process->received.bytes + process->taken;
    char *end = memchr(start, '\n', left < MAX_LINE ? left : MAX_LINE);
    if (end == nullptr && left < MAX_LINE) {
        return nullptr;
    }
    if (end == nullptr) {
        end = start + MAX_LINE - 1;
        end[-1] = '?'; // so that what was cut is no number
    }
    process->taken += (size_t)(end + 1 - start);
    for (char *nul; (nul = memchr(start, '\0', (size_t)(end - start))) != nullptr;) {
        *nul = '?';
    }
    while (end > start && isspace((unsigned char)end[-1])) {
        end--;
    }
    *end = '\0';
    return start + strspn(start, " \t");
}

// It writes while it waits, since the program may be waiting for either. Ticks are counted, not the
// clock, so that a job that was suspended has not hung.
enum line_result process_next_line(struct process *process, int seconds, const char **line) {
    for (int ticks_left = seconds * TICKS_A_SECOND; (*line = take_line(process)) == nullptr;) {
        struct pollfd pipes[] = {
            {.fd = process->output, .events = POLLIN},
            {.fd = process->unsent.length > 0 ? process->input : -1, .events = POLLOUT}};
        ticks_left -= poll(pipes, COUNT_OF(pipes), ticks_left > 0 ? 1000 / TICKS_A_SECOND : 0) == 0;
        if (ticks_left < 0) {
            return LINE_TIMED_OUT;
        }
        if (pipes[1].revents != 0) {
            write_some(process);
        }
        if (pipes[0].revents != 0 && !read_some(process)) {
            return LINE_ENDED;
        }
    }
    return LINE_READ;
}

char *process_ending(const struct process *process) {
    siginfo_t end = {};
    TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)process->child.pid, &end, WEXITED | WNOWAIT));
    int cause = 0;
    if (recv(process->child.socket, &cause, sizeof cause, MSG_DONTWAIT) == sizeof cause) {
        fail(cause == EAGAIN || cause == ENOMEM ? STATUS_TROUBLE : STATUS_BAD_INPUT,
             PROGRAM_OPTION ": cannot run %s: %s", process->program->files.word[0],
             cause == ENOEXEC  ? "it is no program for this machine, and has no #! line"
             : cause == ENOENT ? "the interpreter that it names is missing"
                               : strerror(cause));
    }
    return end.si_code == CLD_EXITED ? string_format("exited (status %d)", end.si_status)
                                     : string_format("crashed (%s)", strsignal(end.si_status));
}
