// The options that commands share: what each says in --help, and what it does.
#pragma once

#include "harness/cli/options.h"

struct shared_option_row {
    unsigned taken_by; // one of enum shared_option
    struct option_help help;
    void (*apply)(struct options *options, const char *value);
};

// Ends with a row that has no name.
extern const struct shared_option_row shared_options[];
