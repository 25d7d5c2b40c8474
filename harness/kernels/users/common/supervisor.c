#include "harness/kernels/users/common/supervisor.h"

#include "reports/base/fail.h"
#include "reports/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns the work's status, as waitpid gives it. The socket tells when the parent is gone.
// PR_SET_PDEATHSIG would not do: it follows the parent's thread, which OpenMP may end at any time.
static int await_end(pid_t work, int socket, int signals) {
    struct pollfd events[] = {{.fd = socket, .events = POLLRDHUP},
                              {.fd = signals, .events = POLLIN}};
    int status = 0;
    for (struct signalfd_siginfo caught;
         TEMP_FAILURE_RETRY(poll(events, COUNT_OF(events), -1)) > 0 && events[0].revents == 0 &&
         read(signals, &caught, sizeof caught) > 0 && caught.ssi_signo == SIGCHLD;) {
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == work) {
                return status;
            }
        }
    }
    kill(work, SIGKILL);
    waitpid(work, &status, 0);
    return status;
}

// waitpid knows only our own children, and theirs become ours as they die.
static void kill_descendants(void) {
    for (DIR *processes;
         waitpid(-1, nullptr, WNOHANG) >= 0 && (processes = opendir("/proc")) != nullptr;) {
        bool is_stuck = false;
        for (const struct dirent *entry; (entry = readdir(processes)) != nullptr;) {
            pid_t pid = (pid_t)strtol(entry->d_name, nullptr, 10);
            if (pid > 0 && waitpid(pid, nullptr, WNOHANG) == 0) {
                // One that has become another user's cannot be killed.
                is_stuck |= kill(pid, SIGKILL) != 0 || waitpid(pid, nullptr, 0) < 0;
            }
        }
        closedir(processes);
        if (is_stuck) {
            return;
        }
    }
}

[[noreturn]] static void end_with(int status) {
    if (WIFSIGNALED(status)) {
        sigset_t all;
        sigfillset(&all);
        prctl(PR_SET_DUMPABLE, 0);
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
        sigprocmask(SIG_UNBLOCK, &all, nullptr);
    }
    _exit(WEXITSTATUS(status));
}

bool supervisor_start(int socket, char *folder) {
    static const int awaited[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGQUIT};
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (int i = 0; i < COUNT_OF(awaited); i++) {
        sigaddset(&blocked, awaited[i]);
    }
    sigprocmask(SIG_BLOCK, &blocked, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int signals = signalfd(-1, &blocked, SFD_CLOEXEC);
    if (signals < 0 || (folder != nullptr && mkdtemp(folder) == nullptr)) {
        return false;
    }
    pid_t work = fork();
    if (work == 0) {
        close(signals);
        setpgid(0, 0); // so that code which signals its own group spares the supervisor
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &before, nullptr);
        return true;
    }
    if (work < 0) {
        if (folder != nullptr) {
            rmdir(folder);
        }
        return false;
    }
    int status = await_end(work, socket, signals);
    kill_descendants();
    if (folder != nullptr) {
        file_remove_tree(folder);
    }
    end_with(status);
}
