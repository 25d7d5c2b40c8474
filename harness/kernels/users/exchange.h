// The memory that a worker shares with us: its control, and then a buffer for each session. It
// holds only copies, so nothing that a kernel writes can reach the oracle or another kernel.
#pragma once

#include "reference/cases.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stddef.h>

// Each part starts on a page boundary, whatever the size of a page.
constexpr int EXCHANGE_ALIGNMENT = 1 << 16;

// The batches in flight, which make two requests. A device takes longer to set going.
constexpr int PROCESSOR_DEPTH = 64;
constexpr int DEVICE_DEPTH = 128;

// What a worker is asked to solve.
struct layout {
    enum shape_id shape;
    enum precision precision;
    int rows; // in a buffer
};

enum start { START_READY, START_LACKS_SYMBOL, START_REFUSED, START_BROKEN };

struct control {
    struct layout layout;
    sem_t started;
    enum start start;
    bool flushes_subnormals; // once the code is loaded
    char note[16384];        // when ready, the compiler or device; else what is wrong
    // How far it has got, which tells a hang from slow work, and which ray it died on.
    _Atomic uint32_t requests, row;
};

// One message on the worker's socket: solve these rows, and post the buffer's `solved`.
struct request {
    size_t buffer_offset;
    int first, count;
};

// The numbers are floats or doubles, by the precision. A worker never converts them, since its
// floating-point state is the kernel's.
struct buffer {
    sem_t *solved;
    char *cases; // row by row
    char *t;
    int32_t *hit;
};

static inline size_t layout_real_size(struct layout layout) {
    return format_of(layout.precision)->bytes;
}

// The numbers in a row: a case's, padded to whole vectors of four.
static inline int layout_width(struct layout layout) {
    return (shape_case_columns(shape_at(layout.shape)) + 3) / 4 * 4;
}

static inline size_t layout_row_size(struct layout layout) {
    return (size_t)layout_width(layout) * layout_real_size(layout);
}

static inline size_t buffer_size(struct layout layout) {
    size_t row = layout_row_size(layout) + layout_real_size(layout) + sizeof(int32_t);
    return ((size_t)layout.rows * row / EXCHANGE_ALIGNMENT + 2) * EXCHANGE_ALIGNMENT;
}

// The buffer's rows from `first` on.
static inline struct buffer buffer_from(struct buffer buffer, struct layout layout, int first) {
    return (struct buffer){buffer.solved, buffer.cases + (size_t)first * layout_row_size(layout),
                           buffer.t + (size_t)first * layout_real_size(layout), buffer.hit + first};
}

static inline struct buffer buffer_at(char *base, struct layout layout) {
    struct buffer start = {.solved = (sem_t *)base, .cases = base + EXCHANGE_ALIGNMENT};
    start.t = start.cases + (size_t)layout.rows * layout_row_size(layout);
    start.hit = (int32_t *)(start.t + (size_t)layout.rows * layout_real_size(layout));
    return start;
}
