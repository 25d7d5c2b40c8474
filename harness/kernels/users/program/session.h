// The driver of kernels that are programs. Each thread has a process of its own. A batch is sent
// only once the one before it is answered, so that a line too few or too many shows at once.
#pragma once

#include "harness/kernels/users/program/fault.h"

// Makes this the kernel's driver. No process starts until it has rays.
void session_attach(struct kernel *kernel, const struct program *program, int hang_seconds);
