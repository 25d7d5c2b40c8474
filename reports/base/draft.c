#include "reports/base/draft.h"

#include "reports/base/fail.h"
#include "reports/base/files.h"

#include <signal.h>
#include <stdlib.h>

// These wait for the few milliseconds that writing takes. Blocking them would not do, since any
// idle thread may receive one. With SIGXFSZ caught, a file-size limit is a failed write.
static const int signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGXCPU, SIGXFSZ};
static struct sigaction earlier[COUNT_OF(signals)];
static volatile sig_atomic_t waiting_signal;
static bool is_holding;

static char *draft_path;

static void put_off(int signal_number) {
    waiting_signal = signal_number;
}

void interrupts_hold(void) {
    for (int i = 0; i < COUNT_OF(signals) && !is_holding; i++) {
        sigaction(signals[i], &(struct sigaction){.sa_handler = put_off, .sa_flags = SA_RESTART},
                  &earlier[i]);
    }
    is_holding = true;
}

void interrupts_release(void) {
    for (int i = 0; i < COUNT_OF(signals) && is_holding; i++) {
        sigaction(signals[i], &earlier[i], nullptr);
    }
    is_holding = false;
    int signal_number = waiting_signal;
    waiting_signal = 0;
    if (signal_number != 0) {
        raise(signal_number);
    }
}

static void clean_up(void) {
    if (draft_path != nullptr) {
        file_remove_tree(draft_path);
    }
}

const char *draft_begin(const char *path, const char *prefix, const char *shown) {
    interrupts_hold();
    fail_add_clean_up(clean_up);
    draft_path = disk_make_draft(path, prefix);
    if (draft_path == nullptr) {
        fail_writing(shown);
    }
    return draft_path;
}

void draft_end(void) {
    clean_up();
    free(draft_path);
    draft_path = nullptr;
    interrupts_release();
}
