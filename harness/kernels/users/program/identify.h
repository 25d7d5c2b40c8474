// Which code a command runs, as far as its words tell.
#pragma once

#include "harness/kernels/users/common/words.h"

#include <stdint.h>
#include <sys/stat.h>

struct program {
    char *command;
    struct words words;
    struct words files;  // the executable, found in PATH, and then those that the arguments name
    struct stat *status; // of each, when it was hashed
    uint64_t hash;       // of those files and the other arguments
    char *name;          // of its script if it has one, and else of the executable
    struct program *next;
};

// Refuses a command that cannot be run. The result is that of the first call for the command, and
// lasts for good. Any thread may call it.
const struct program *program_identify(const char *command);

// One of its files that is no longer what was hashed, or nullptr.
const char *program_changed_file(const struct program *program);
