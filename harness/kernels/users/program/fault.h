// Reading a program's answers, and telling what it did wrong if they do not come.
#pragma once

#include "harness/kernels/kernel.h"
#include "harness/kernels/users/program/process.h"

// A kernel's driver_data.
struct program_plan {
    const struct program *program;
    int hang_seconds;
};

enum fault_kind {
    FAULT_NONE,
    FAULT_ENDED,      // it crashed or exited
    FAULT_HUNG,       // and closing its input changed nothing
    FAULT_HELD_BACK,  // the answers came once its input was closed
    FAULT_TOO_FEW,    // it was waiting for more rows
    FAULT_NOT_ANSWER, // a line was neither a number nor miss
    FAULT_TOO_MANY,
};

struct fault {
    enum fault_kind kind;
    int answered; // the lines that were read before it
    char *what;   // words that follow the kernel's name, such as "crashed (Aborted)"
    int row;      // of the ray to blame, or -1
};

// Starts the kernel's program, and sends it the header.
struct process *program_start(const struct kernel *kernel, bool is_quiet);

// Reads the answers to the `count` rows that were sent last. After a fault the process is of no
// more use.
struct fault fault_read_answers(const struct kernel *kernel, struct process *process, int count,
                                struct answers *answers);

// Whether it has printed more than the answers that were read. With `is_last`, its input is closed,
// and it has a moment to end.
struct fault fault_check_rest(const struct kernel *kernel, struct process *process, bool is_last);

// The answers in a program's buffer die with it, so the first one missing need not be to blame.
// This starts the program again, and sends the rays one at a time. It adds to `answers`, so
// that after a crash or a hang they hold all the rows before the one to blame.
struct fault fault_find_ray(const struct kernel *kernel, const struct cases *cases,
                            struct fault fault, struct answers *answers);
