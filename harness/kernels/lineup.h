// From what the command line asks for to the kernels for one shape and precision.
#pragma once

#include "harness/kernels/kernel.h"
#include "reports/run/results.h"

constexpr int MAX_UNIFORMS = 64;

// One item of --kernel, with the options that follow it. Those not given are nullptr.
struct kernel_request {
    char *what;         // a built-in kernel's or result column's name, "all", or a user's code
    const char *option; // that gave `what`, if it was not --kernel
    const char *name, *contract;
    const char *call, *cflags, *compiler, *device; // for a user's code
    int uniform_count;
    const char *uniform[MAX_UNIFORMS]; // each is NAME=VALUES
};

struct kernel_choice {
    int count; // 0 for the defaults
    struct kernel_request request[MAX_KERNELS];
    // The NAMEs of the input's result:NAME columns. All are judged, unless a request names some.
    int result_count;
    const char *result[MAX_KERNELS];
    enum vector_set vector_set;
    const char *device; // for a shader that names none; nullptr for the default
    int hang_seconds;   // 0 for the default
};

struct lineup {
    const struct shape *shape;
    enum precision precision;
    int count;
    struct kernel kernel[MAX_KERNELS];
};

// A kernel that this shape and precision lack is left out, so the lineup may be empty. Users' files
// are compiled and loaded here.
struct lineup *lineup_new(const struct kernel_choice *choice, const struct shape *shape,
                          enum precision precision);
void lineup_free(struct lineup *lineup);

// Refuses a request that none of these shapes has in any of these precisions. Bit i of `shapes` or
// `precisions` stands for the one with id i.
void kernel_choice_check(const struct kernel_choice *choice, unsigned shapes, unsigned precisions);

// As lineup_new, for a command with one shape and precision: every request must be met.
struct lineup *lineup_of_all(const struct kernel_choice *choice, const struct shape *shape,
                             enum precision precision);

// The most batches that any of its kernels wants in flight.
int lineup_depth(const struct lineup *lineup);

// An empty group with the lineup's kernels.
struct group *lineup_new_group(const struct lineup *lineup, const char *family, const char *sample);
