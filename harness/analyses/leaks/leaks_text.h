// What `leaks` prints and stores.
#pragma once

#include "harness/analyses/leaks/leaks.h"
#include "harness/rays/meshes/built_in.h"
#include "reports/run/folder.h"

// One lineup on every mesh.
struct leak_survey {
    const struct lineup *lineup;
    int count;
    struct surveyed_mesh {
        const char *name; // as --mesh takes it
        struct aiming aiming;
        struct leak_results *results;
    } mesh[BUILT_IN_MESHES];
};

// Summed over the meshes, and over both aims if `aim` is AIMS.
struct leak_counts leak_survey_counts(const struct leak_survey *survey, int kernel, enum aim aim);

// The command that shows one ray on every triangle of its patch.
void leak_add_show_command(struct text *out, const struct surveyed_mesh *mesh,
                           const struct kernel *kernel, uint64_t ray);

// For a survey in each precision.
void leak_tables_add(struct folder *folder, const struct leak_survey *surveys, int count);

void leak_summary_print(const struct leak_survey *survey);

// Prints what the oracle and the pool's kernels say of that ray. Returns whether any leaks.
bool leak_show(struct pool *pool, const struct aiming *aiming, uint64_t number);
