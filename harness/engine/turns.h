// Lets threads that finish numbered pieces in any order write them in order.
#pragma once

#include <pthread.h>
#include <stdint.h>

struct turns {
    pthread_mutex_t lock;
    pthread_cond_t passed;
    uint64_t current;
};

#define TURNS_START {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0}

// Returns once every lower piece, from 0, has passed the turn on.
static inline void turn_wait(struct turns *turns, uint64_t piece) {
    pthread_mutex_lock(&turns->lock);
    while (turns->current != piece) {
        pthread_cond_wait(&turns->passed, &turns->lock);
    }
    pthread_mutex_unlock(&turns->lock);
}

static inline void turn_pass(struct turns *turns) {
    pthread_mutex_lock(&turns->lock);
    turns->current++;
    pthread_cond_broadcast(&turns->passed);
    pthread_mutex_unlock(&turns->lock);
}
