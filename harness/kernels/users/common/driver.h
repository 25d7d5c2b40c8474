// The driver of kernels that run in workers. It gathers batches into requests, to make the hand-off
// cheap, and keeps two in flight, so that a worker solves one while the oracle solves the other.
#pragma once

#include "harness/kernels/users/common/worker.h"
#include "harness/kernels/users/way.h"

// The batches in flight, which make two requests. A device takes longer to set going.
constexpr int PROCESSOR_DEPTH = 64;
constexpr int DEVICE_DEPTH = 128;

// A plan with no arguments and no code yet.
struct worker_plan driver_plan(const struct load_job *job, const char *role);

// Starts the first worker, and makes this the kernel's driver. It takes the plan over. Returns what
// the worker reported, which lasts as long as the kernel, or nullptr if the code lacks the
// function.
const struct worker_state *driver_attach(struct kernel *kernel, struct worker_plan plan);
