#include "reports/base/fail.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

constexpr int MAX_CLEAN_UPS = 8;

// Held for good by the first thread that fails, so that there is one message.
static pthread_mutex_t ending = PTHREAD_MUTEX_INITIALIZER;
static void (*clean_ups[MAX_CLEAN_UPS])(void);
static int clean_up_count;

void fail_add_clean_up(void (*clean_up)(void)) {
    pthread_mutex_lock(&ending);
    int i = 0;
    while (i < clean_up_count && clean_ups[i] != clean_up) {
        i++;
    }
    if (i == clean_up_count) {
        if (i == MAX_CLEAN_UPS) {
            abort();
        }
        clean_ups[clean_up_count++] = clean_up;
    }
    pthread_mutex_unlock(&ending);
}

void fail(enum status status, const char *format, ...) {
    pthread_mutex_lock(&ending);
    while (clean_up_count > 0) {
        clean_ups[--clean_up_count]();
    }
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    fputs("rayulp: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit((int)status); // other threads may still be using what exit would tear down
}

void fail_with(const struct trouble *trouble) {
    fail(trouble->status, "%s", trouble->message);
}
