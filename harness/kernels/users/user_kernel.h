// Kernels made from a user's file.
#pragma once

#include "harness/kernels/lineup.h"
#include "reports/run/facts.h"

// Compiles and loads the file for the kernel's shape and precision, and sets its driver, depth and
// program. False if the file has no function for them.
[[nodiscard]] bool user_kernel_load(struct kernel *kernel, const char *name,
                                    const struct kernel_choice *choice,
                                    const struct kernel_request *request);

// As kernel_choice_check, for one file.
void user_kernel_check(const struct kernel_choice *choice, const struct kernel_request *request,
                       unsigned shapes, unsigned precisions);

#define DEVICE_FACT "device:"

// For each kernel loaded so far, what run.csv says of it.
const struct facts *user_kernel_facts(void);
