#include "harness/kernels/users/common/child.h"

#include "reports/base/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

[[noreturn]] static void fail_to_start(int cause) {
    fail(STATUS_TROUBLE, "cannot start a process for a kernel: %s", strerror(cause));
}

// Many threads, each with a child for every kernel, need more than the usual 1,024 descriptors.
static void prepare_for_children(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    signal(SIGCHLD, SIG_DFL); // if it came to us ignored, their statuses would be lost
}

static pid_t spawn_self(char **argv, int socket, const int *shared) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, socket);
    for (; *shared >= 0; shared++) {
        posix_spawn_file_actions_adddup2(&actions, *shared, *shared);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t pid = 0;
    int cause = posix_spawn(&pid, "/proc/self/exe", &actions, &attributes, argv, environ);
    if (cause != 0) {
        fail_to_start(cause);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

struct child child_start(const char *role, const struct words *arguments, const int *shared) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_children);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        fail_to_start(errno);
    }
    struct words argv = {};
    words_add_line(&argv, "rayulp " CHILD_FLAG, "");
    words_add(&argv, "%s", role);
    words_add(&argv, "%d", ends[1]);
    words_add_all(&argv, arguments->word);
    struct child child = {spawn_self(argv.word, ends[1], shared), ends[0]};
    close(ends[1]);
    words_free(&argv);
    return child;
}

static bool wait_for_success(struct child child) {
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(child.pid, &status, 0));
    close(child.socket);
    return status == 0;
}

static void descriptor_read(int descriptor, struct text *text) {
    char part[4096];
    for (ssize_t length; (length = TEMP_FAILURE_RETRY(read(descriptor, part, sizeof part))) > 0;) {
        text_add_bytes(text, part, (size_t)length);
    }
}

bool child_read_output(struct child child, struct text *output) {
    descriptor_read(child.socket, output);
    return wait_for_success(child);
}

void child_kill(struct child child) {
    shutdown(child.socket, SHUT_RDWR);
    wait_for_success(child);
}

int memory_file_new(const char *content) {
    int file = memfd_create("rayulp", MFD_CLOEXEC);
    if (file < 0 || write(file, content, strlen(content)) != (ssize_t)strlen(content)) {
        fail_to_start(errno);
    }
    return file;
}

void memory_file_read(int file, struct text *text) {
    lseek(file, 0, SEEK_SET);
    descriptor_read(file, text);
}

int memory_file_share(int file) {
    int copy = fcntl(file, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) {
        fail_to_start(errno);
    }
    return copy;
}

void child_run(int (*role)(int socket, char **arguments), char **argv) {
    int socket = argv[0] != nullptr ? (int)strtol(argv[0], nullptr, 10) : -1;
    if (socket >= 0 && getpgrp() == getpid() &&
        getsockname(socket, &(struct sockaddr){}, &(socklen_t){}) == 0) {
        fcntl(socket, F_SETFD, FD_CLOEXEC);
        signal(SIGTTOU, SIG_IGN); // to a terminal, this group is in the background
        _exit(role(socket, argv + 1));
    }
}
