// The commands. Each is defined in harness/cli/commands/.
#pragma once

struct options;

// The options that commands share.
enum shared_option : unsigned {
    TAKES_SHAPE = 1 << 0,
    TAKES_PRECISION = 1 << 1,
    TAKES_FAMILY = 1 << 2,
    TAKES_KERNEL = 1 << 3, // with the options that apply to a kernel
    TAKES_RAYS = 1 << 4,
    TAKES_SEED = 1 << 5,
    TAKES_INTERVAL = 1 << 6,
    TAKES_ORACLE = 1 << 7,
    TAKES_THREADS = 1 << 8, // and --vector
    TAKES_SHARD = 1 << 9,
    TAKES_OUT = 1 << 10, // a folder, and --force

    TAKES_ENGINE = TAKES_KERNEL | TAKES_ORACLE | TAKES_THREADS,
    TAKES_SCENE = TAKES_SHAPE | TAKES_PRECISION | TAKES_INTERVAL,
};

struct option_help {
    const char *name;  // without the dashes
    const char *value; // such as "N"; nullptr if it takes none
    const char *help;
};

constexpr int MAX_OWN_OPTIONS = 12;

struct command {
    const char *name;
    const char *operands; // for the usage line; nullptr if it takes none
    const char *summary;  // one line
    const char *details;  // paragraphs for --help; indented ones are examples
    unsigned shared;
    struct option_help own[MAX_OWN_OPTIONS];
    int (*run)(const struct options *options); // returns the exit status
};

// Ends with nullptr.
extern const struct command *const commands[];
