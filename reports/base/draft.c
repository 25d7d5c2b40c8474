#include "reports/base/draft.h"

#include "reports/base/fail.h"
#include "reports/base/files.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

// These wait for the few milliseconds that writing takes. Blocking them would not do, since any
// idle thread may receive one. With SIGXFSZ caught, a file-size limit is a failed write.
static const int signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGXCPU, SIGXFSZ};
static struct sigaction earlier[COUNT_OF(signals)];
static volatile sig_atomic_t waiting_signal;

static char *draft_path;
static bool is_spared;

static void put_off(int signal_number) {
    waiting_signal = signal_number;
}

static void clean_up(void) {
    if (draft_path != nullptr && !is_spared) {
        file_remove_tree(draft_path);
    }
}

const char *draft_begin(const char *path, const char *prefix, const char *shown) {
    for (int i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &(struct sigaction){.sa_handler = put_off, .sa_flags = SA_RESTART},
                  &earlier[i]);
    }
    fail_add_clean_up(clean_up);
    // Process ids and clocks repeat across containers and nodes. mkdtemp would ignore the umask.
    uint64_t random = 0;
    if (getentropy(&random, sizeof random) != 0) {
        fail_writing(shown);
    }
    const char *slash = strrchr(path, '/');
    char *made = string_format("%.*s%s%016" PRIx64, slash != nullptr ? (int)(slash + 1 - path) : 0,
                               path, prefix, random);
    if (mkdir(made, 0777) != 0) {
        fail_writing(shown);
    }
    return draft_path = made;
}

void draft_spare(void) {
    is_spared = true;
}

void draft_end(void) {
    is_spared = false;
    clean_up();
    free(draft_path);
    draft_path = nullptr;
    for (int i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &earlier[i], nullptr);
    }
    int signal_number = waiting_signal;
    waiting_signal = 0;
    if (signal_number != 0) {
        raise(signal_number);
    }
}
