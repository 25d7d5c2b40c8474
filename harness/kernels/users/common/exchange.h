// The memory that a worker shares with us: its state, and then a ray buffer for each thread. It
// holds only copies, so nothing that a kernel writes can reach the oracle or another kernel.
#pragma once

#include "harness/kernels/users/common/loaded_code.h"
#include "reference/cases.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stddef.h>

// Each part starts on a page boundary, whatever the size of a page.
constexpr int EXCHANGE_ALIGNMENT = 1 << 16;

// What a ray buffer holds.
struct buffer_layout {
    enum shape_id shape;
    enum precision precision;
    int rows;
};

enum load_result { LOAD_DONE, LOAD_LACKS_FUNCTION, LOAD_BAD_INPUT, LOAD_TROUBLE };

// We write the layout before the worker starts. It writes the rest.
struct worker_state {
    struct buffer_layout layout;
    sem_t loaded; // posted once the next four are set
    enum load_result result;
    struct loaded_code code;
    bool flushes_subnormals;
    char message[16384]; // the compiler or device if the code is loaded, and else what is wrong
    // How far it has got, which tells a hang from slow work, and which ray it died on.
    _Atomic uint32_t requests_done, row;
};
static_assert(sizeof(struct worker_state) <= EXCHANGE_ALIGNMENT);

// One message on the worker's socket: solve these rows, and post the buffer's `solved`.
struct solve_request {
    size_t buffer_offset;
    int first, count;
};

// The numbers are floats or doubles, by the precision. A worker never converts them, since its
// floating-point state is the kernel's.
struct ray_buffer {
    sem_t *solved;
    char *cases; // row by row
    char *t;
    int32_t *hit;
};

static inline size_t layout_real_size(struct buffer_layout layout) {
    return format_of(layout.precision)->bytes;
}

// The numbers in a row: a case's, padded to whole vectors of four.
static inline int layout_width(struct buffer_layout layout) {
    return (shape_case_columns(shape_at(layout.shape)) + 3) / 4 * 4;
}

static inline size_t layout_row_size(struct buffer_layout layout) {
    return (size_t)layout_width(layout) * layout_real_size(layout);
}

static inline size_t buffer_size(struct buffer_layout layout) {
    size_t row = layout_row_size(layout) + layout_real_size(layout) + sizeof(int32_t);
    return ((size_t)layout.rows * row / EXCHANGE_ALIGNMENT + 2) * EXCHANGE_ALIGNMENT;
}

// The buffer's rows from `first` on.
static inline struct ray_buffer buffer_from(struct ray_buffer buffer, struct buffer_layout layout,
                                            int first) {
    return (struct ray_buffer){
        buffer.solved, buffer.cases + (size_t)first * layout_row_size(layout),
        buffer.t + (size_t)first * layout_real_size(layout), buffer.hit + first};
}

static inline struct ray_buffer buffer_at(char *base, struct buffer_layout layout) {
    struct ray_buffer start = {.solved = (sem_t *)base, .cases = base + EXCHANGE_ALIGNMENT};
    start.t = start.cases + (size_t)layout.rows * layout_row_size(layout);
    start.hit = (int32_t *)(start.t + (size_t)layout.rows * layout_real_size(layout));
    return start;
}
