// The kernel that is a function of the caller's.
#pragma once

#include "harness/library/call.h"

// A kernel's driver_data. It has the function for the kernel's precision.
struct callback {
    rayulp_kernel_f32 *f32;
    rayulp_kernel_f64 *f64;
    void *user;
    const struct thread_state *state; // that it runs in, on any thread
};

extern const struct kernel_driver callback_driver;
