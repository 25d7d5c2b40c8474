// A command line, read and checked. Whatever is wrong ends the program with status 2.
#pragma once

#include "harness/cli/command.h"
#include "harness/engine/family_run.h"
#include "harness/rays/case_file.h"

constexpr uint64_t MAX_RAYS = 1'000'000'000'000'000;
constexpr int MAX_SHARDS = 1'000'000;

struct options {
    const struct command *command;
    char *command_line; // quoted for a shell
    double started;     // by seconds_now

    // Bit i stands for the one with id i. Zero if the option was not given.
    unsigned shapes, precisions, families;
    int kernel_list_start; // the first request of the latest --kernel
    struct kernel_choice kernels;
    uint64_t rays; // zero if not given
    uint64_t seed;
    const char *t_min, *t_max; // as typed; nullptr if not given
    struct engine_settings engine;
    struct shard shard;
    const char *out;

    const char *own[MAX_OWN_OPTIONS]; // nullptr if not given; "" for a flag that was
    char **operand;
    int operand_count;

    bool wants_help, has_all_families, is_seed_named, force;
};

// argv[0] is the command's name.
struct options *options_parse(const struct command *command, int argc, char **argv);
void options_free(struct options *options);

// The value of one of the command's own options.
const char *option_text(const struct options *options, const char *name);
uint64_t option_count(const struct options *options, const char *name, uint64_t otherwise,
                      uint64_t most);
double option_number(const struct options *options, const char *name, double otherwise); // finite

// As option_number, for a number that must be from `least` to `most` if it is given.
double option_within(const struct options *options, const char *name, double otherwise,
                     double least, double most);

// The value of `option` as a whole number from `least` to `most`.
uint64_t count_of_option(const char *option, const char *text, uint64_t least, uint64_t most);
