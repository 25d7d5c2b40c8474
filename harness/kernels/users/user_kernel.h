// Kernels made from users' code, whichever way it runs.
#pragma once

#include "harness/kernels/users/way.h"

// Loads the code for the kernel's shape, precision and options, and sets its driver, depth and
// driver_data. False if the code has no function for them.
[[nodiscard]] bool user_kernel_load(struct kernel *kernel, const char *name,
                                    const struct kernel_choice *choice,
                                    const struct kernel_request *request);

// As kernel_choice_check, for one request.
void user_kernel_check(const struct kernel_choice *choice, const struct kernel_request *request,
                       unsigned shapes, unsigned precisions);
