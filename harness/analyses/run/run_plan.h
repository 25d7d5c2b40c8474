// From a choice of shapes, precisions, families and kernels to the work that it comes to.
#pragma once

#include "harness/engine/family_run.h"
#include "harness/engine/left_out.h"
#include "reports/base/text.h"

// Bit i of a set stands for the one with id i.
struct run_settings {
    const struct kernel_choice *kernels;
    const struct engine_settings *engine;
    unsigned shapes, precisions;
    unsigned families[SHAPES];
    uint64_t seed;
    // The interval, and the shape's columns that `pinned` has, as each precision rounds them.
    double scene[PRECISIONS][MAX_COLUMNS];
    unsigned pinned; // as in struct generator
};

// One part for each shape and precision that has both kernels and families, in their order.
struct run_plan {
    int count;
    struct run_part {
        struct lineup *lineup; // the caller's to free
        unsigned families;
    } part[CASE_KINDS];
};

// Everything that can be refused is refused here, before any ray is judged.
struct run_plan run_plan_of(const struct run_settings *settings);

struct generator run_generator(const struct run_settings *settings, const struct shape *shape,
                               enum precision precision, const struct family *family);

// Refuses a run in which every kernel was left out of every family.
void run_need_results(const struct results *results);

// Judges these rays of each family. It adds the groups to `results`, and what the oracles did to
// `counts`.
void run_judge(const struct run_settings *settings, struct ray_range range, struct results *results,
               struct oracle_counts *counts);
