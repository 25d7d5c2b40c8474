// A kernel is something that batches are submitted to and collected from, in the same order.
#pragma once

#include "harness/kernels/formula.h"

struct kernel;

// Each thread opens a session of its own. Whatever goes wrong ends the program through `fail`.
struct kernel_driver {
    // May be nullptr, as may `submit` and `close`, for a kernel that does all its work in
    // `collect`.
    void *(*open)(const struct kernel *kernel);
    // The batch stays as it is until it has been collected.
    void (*submit)(void *session, const struct batch *batch);
    void (*collect)(const struct kernel *kernel, void *session, const struct batch *batch,
                    struct answers *answers);
    void (*close)(void *session);
    // Frees `driver_data`. May be nullptr.
    void (*release)(struct kernel *kernel);
};

// For one shape and precision.
struct kernel {
    char *name;
    char *options; // that choose it on a command line, quoted for a shell; "" if none can
    struct contract contract;
    const struct shape *shape;
    enum precision precision;
    const struct kernel_driver *driver;
    int depth; // how many batches it wants in flight; it never gets fewer unless the rays run out

    const struct formula *formula; // of a built-in kernel, else nullptr
    int result_column;             // of a kernel that is a file's column: its index in batch.given
    void *driver_data;
};

// Frees what the kernel holds.
void kernel_release(struct kernel *kernel);

extern const struct kernel_driver builtin_driver, result_column_driver;
