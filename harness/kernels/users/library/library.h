// Users' code that is a shared library already.
#pragma once

#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/way.h"

// A string that a library may have, which says what compiled it.
#define COMPILER_SYMBOL NAME_PREFIX "compiler"

extern const struct way library_way;

// As a way's `load`, for the library in a memory file, or with -1 for the one that the job names.
[[nodiscard]] bool library_load(const struct load_job *job, int library, struct kernel *kernel,
                                struct facts *facts);

// The worker. After worker_loop_open's, its arguments are the library's path and the function.
int library_worker_main(int socket, char **arguments);
