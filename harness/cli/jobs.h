// The work of `run`, for every command that does it: from the options to the counts.
#pragma once

#include "harness/analyses/run/file_walk.h"
#include "harness/analyses/run/run_plan.h"
#include "harness/cli/options.h"

#include <stdio.h>

constexpr int DEFAULT_RAYS = 1'000'000;

// The operands, if there are any, pin the scene. It points into the options.
struct run_settings job_settings(const struct options *options);

// Names the families that were chosen, and that the pinned scene rules out.
void job_print_left_out(FILE *stream, const struct options *options,
                        const struct run_settings *settings);

struct file_walk job_open_file(const struct options *options, const char *path);

// Both add their groups to `results`, ordered by shape, precision and family, and what the oracles
// did to `counts`.
void job_judge_families(const struct options *options, struct results *results,
                        struct oracle_counts *counts);

// Returns a hash of what its `sample` leaves out: the result columns, and the contracts.
uint64_t job_judge_file(const struct options *options, const char *path, struct results *results,
                        struct oracle_counts *counts);
