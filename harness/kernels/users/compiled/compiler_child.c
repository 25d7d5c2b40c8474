#include "harness/kernels/users/common/child.h"
#include "harness/kernels/users/compiled/compiler.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <unistd.h>

// The parent shows it, and ends with that status.
static bool send_error(int socket, enum status status, const char *what, const char *name) {
    dprintf(socket, "%d%s %s: %s", status, what, name, strerror(errno));
    return false;
}

enum ending { SUCCEEDED, FAILED, STOPPED };

// Any of the blocked `signals` but SIGCHLD stops the compiler and all that it has started.
static enum ending await_compiler(pid_t compiler, const sigset_t *signals) {
    int status = -1;
    int caught = SIGCHLD;
    while (caught == SIGCHLD && waitpid(compiler, &status, WNOHANG) == 0) {
        sigwait(signals, &caught);
    }
    kill(-compiler, SIGKILL);
    while (waitpid(-compiler, nullptr, 0) > 0) {
    }
    return caught != SIGCHLD ? STOPPED : status == 0 ? SUCCEEDED : FAILED;
}

// `errors` is the descriptor that becomes its standard error.
static enum ending run_compiler(int socket, char **argv, int errors, const sigset_t *signals) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    pid_t compiler = 0;
    errno = posix_spawnp(&compiler, argv[0], &actions, &attributes, argv, environ);
    if (errno != 0) {
        send_error(socket, STATUS_BAD_INPUT, "cannot run", argv[0]);
        return STOPPED;
    }
    return await_compiler(compiler, signals);
}

static struct words words_of(char **command) {
    struct words words = {};
    for (; *command != nullptr; command++) {
        words_add(&words, "%s", *command);
    }
    return words;
}

// Flags such as -ffast-math link start-up code that sets the floating-point state, but only into
// programs. So the compiler is asked what a program would get, and the library gets the same.
static bool add_start_up_code(int socket, struct words *link, const sigset_t *signals) {
    static const char *const objects[] = {"crtfastmath.o", "crtprec32.o", "crtprec64.o"};
    struct words question = words_of(link->word);
    words_add(&question, "-###");
    int answer = memory_file_new("");
    enum ending ending = run_compiler(socket, question.word, answer, signals);
    size_t length = (size_t)lseek(answer, 0, SEEK_END);
    void *steps = mmap(nullptr, length, PROT_READ, MAP_PRIVATE, answer, 0);
    for (int i = 0; i < COUNT_OF(objects) && steps != MAP_FAILED; i++) {
        if (memmem(steps, length, objects[i], strlen(objects[i])) != nullptr) {
            words_add(link, "-l:%s", objects[i]);
        }
    }
    words_free(&question);
    return ending != STOPPED; // a bad flag is for the real run to report
}

static bool build_library(int socket, char **command, const char *output, const sigset_t *signals) {
    struct words argv = words_of(command);
    words_add(&argv, "-o");
    words_add(&argv, "%s", output);
    bool has_worked = add_start_up_code(socket, &argv, signals);
    words_add(&argv, "-shared");
    has_worked = has_worked && run_compiler(socket, argv.word, STDERR_FILENO, signals) == SUCCEEDED;
    words_free(&argv);
    return has_worked;
}

static bool copy_library(int socket, const char *path, int library) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return (file >= 0 && sendfile(library, file, nullptr, INT_MAX) >= 0) ||
           send_error(socket, STATUS_BAD_INPUT, "the compiler wrote no", "library");
}

// The arguments are the descriptor for the library, and then the command, all but -shared and -o.
int compiler_main(int socket, char **arguments) {
    static const int awaited[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};
    sigset_t signals;
    sigemptyset(&signals);
    for (int i = 0; i < COUNT_OF(awaited); i++) {
        sigaddset(&signals, awaited[i]);
    }
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    child_signal_when_orphaned(socket, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const char *place = getenv("TMPDIR");
    place = place != nullptr && place[0] != '\0' ? place : P_tmpdir;
    char *folder = string_format("%s/rayulp-XXXXXX", place);
    bool has_worked = mkdtemp(folder) != nullptr ||
                      send_error(socket, STATUS_TROUBLE, "cannot make a folder in", place);
    if (has_worked) {
        setenv("TMPDIR", folder, 1);
        char *output = string_format("%s/kernel.so", folder);
        has_worked = build_library(socket, arguments + 1, output, &signals) &&
                     copy_library(socket, output, (int)strtol(arguments[0], nullptr, 10));
        file_remove_tree(folder);
        free(output);
    }
    free(folder);
    return has_worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
