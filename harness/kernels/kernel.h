// A kernel is something that batches are submitted to and collected from, in the same order.
#pragma once

#include "harness/kernels/formula.h"

struct kernel;

// How a user's code failed to answer.
struct kernel_death {
    char *cause; // such as "crashed (Aborted)", which the caller frees; nullptr if it did answer
    int row;     // the ones before it were answered
    bool is_hang;
};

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
    // See kernel_attempt. May be nullptr, if a death is to end the program there too.
    struct kernel_death (*attempt)(void *session, const struct batch *batch,
                                   struct answers *answers);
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

// One line of text, with no space at either end.
bool kernel_name_is_sound(const char *name);

// Frees what the kernel holds.
void kernel_release(struct kernel *kernel);

// Submits one batch and collects it, with none in flight. If the kernel dies on a ray, the program
// goes on, and so can the session.
struct kernel_death kernel_attempt(const struct kernel *kernel, void *session,
                                   const struct batch *batch, struct answers *answers);

extern const struct kernel_driver builtin_driver, result_column_driver;
