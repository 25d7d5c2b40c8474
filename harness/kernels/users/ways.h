// The table of the ways of running users' code. Nothing outside it and their folders knows one.
#pragma once

#include "harness/kernels/users/common/child.h"
#include "harness/kernels/users/way.h"

// nullptr if the request is not for a user's code.
const struct way *way_of(const struct kernel_request *request);

// Such as ".c, .cpp or .glsl", for the ways that take all of `options`. The caller frees it.
char *ways_endings(unsigned options);

// Prints what each way adds to `rayulp list`.
void ways_list(void);

// What main does when it is given CHILD_FLAG. `argv` starts after that.
[[noreturn]] void child_main(char **argv);
