#include "reports/base/progress.h"

#include "reports/base/fail.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

constexpr int BAR_WIDTH = 30;
static const double redraw_seconds = 0.1;

static struct {
    pthread_mutex_t lock;
    bool is_on, is_drawn;
    uint64_t done, total;
    double share, started, drawn;
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER};

void progress_start(uint64_t total_rays) {
    bar.is_on = isatty(STDERR_FILENO);
    bar.done = 0;
    bar.total = total_rays;
    bar.share = 0;
    bar.started = bar.drawn = seconds_now();
    fail_add_clean_up(progress_finish);
}

static void draw(double elapsed) {
    double share = bar.total > 0 ? (double)bar.done / (double)bar.total : bar.share;
    double millions_a_second = 1e-6 * (double)bar.done / elapsed;
    if (share > 0 && share <= 1) {
        int filled = (int)(share * BAR_WIDTH);
        long left = (long)(elapsed * (1 - share) / share + 0.5);
        fprintf(stderr, "\r[%-*.*s] %3.0f%%  %.1f M rays/s  %ld:%02ld:%02ld left\033[K", BAR_WIDTH,
                filled, "##############################", 100 * share, millions_a_second,
                left / 3600, left / 60 % 60, left % 60);
    } else {
        fprintf(stderr, "\r%.1f M rays  %.1f M rays/s\033[K", 1e-6 * (double)bar.done,
                millions_a_second);
    }
    bar.is_drawn = true;
}

void progress_add(uint64_t rays) {
    pthread_mutex_lock(&bar.lock);
    bar.done += rays;
    if (bar.is_on && seconds_now() - bar.drawn >= redraw_seconds) {
        bar.drawn = seconds_now();
        draw(bar.drawn - bar.started);
    }
    pthread_mutex_unlock(&bar.lock);
}

void progress_set_share(double share) {
    pthread_mutex_lock(&bar.lock);
    bar.share = share;
    pthread_mutex_unlock(&bar.lock);
}

void progress_finish(void) {
    pthread_mutex_lock(&bar.lock);
    if (bar.is_drawn) {
        fputs("\r\033[K", stderr);
    }
    bar.is_on = bar.is_drawn = false;
    pthread_mutex_unlock(&bar.lock);
}
