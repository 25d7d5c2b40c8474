// What a way of running users' code provides. Each way has a folder, and a row in ways.c.
#pragma once

#include "harness/kernels/lineup.h"
#include "reports/run/facts.h"

// With a kernel's name after them, keys in run.csv.
#define COMPILER_FACT "compiler:"
#define DEVICE_FACT "device:"

// The options that say more about the kernel before them, and that only some ways take.
enum way_option {
    WAY_CALL = 1 << 0,
    WAY_CFLAGS = 1 << 1,
    WAY_COMPILER = 1 << 2,
    WAY_DEVICE = 1 << 3,
    WAY_UNIFORM = 1 << 4,
};

// One user's code, for one shape and precision.
struct load_job {
    const struct kernel_request *request;
    const struct shape *shape;
    enum precision precision;
    int depth; // the greatest that a way in the lineup wants, which a pipeline keeps for all
    int hang_seconds;
};

// What a copy of this program can be started to do. See common/child.h.
struct child_role {
    const char *name;
    int (*main)(int socket, char **arguments);
};

struct way {
    const char *option; // whose value is the code; nullptr for --kernel
    // The file endings that choose this way, between spaces: those that messages name, and the
    // rest. nullptr if the option alone chooses it.
    const char *endings, *other_endings;
    unsigned takes; // of enum way_option
    int depth;      // the batches that it wants in flight

    // The kernel's name when there is no --name. The caller frees it.
    char *(*default_name)(const char *what);
    // Writes into the request what it takes from the environment or from other options, so that
    // the kernel's options repeat it exactly. May be nullptr.
    void (*complete)(struct kernel_request *request, const struct kernel_choice *choice);
    // Sets the kernel's driver and driver_data, and the facts of it under keys that lack its name.
    // SOURCE_FACT, a hash of the code that runs, is one. False if the code has no function for the
    // shape and precision.
    bool (*load)(const struct load_job *job, struct kernel *kernel, struct facts *facts);
    // Tells the same more quickly than `load`. May be nullptr.
    bool (*has_function)(const struct load_job *job);
    // Prints its part of `rayulp list`. May be nullptr.
    void (*list)(void);
    struct child_role roles[2];
};
