// What a sweep found: each kernel's failures and errors against severity, beside the input floor.
#pragma once

#include "reference/contract.h"
#include "reports/run/folder.h"
#include "reports/run/results.h"

// For one kernel, or for the floor, whose wrong rays are those on which hit and miss can flip.
struct sweep_figures {
    uint64_t rays, wrong;
    double p50_ulp, p99_ulp; // NaN if there was no hit
};

struct sweep_step {
    struct edges severity; // in log2
    struct group *group;
    struct sweep_figures floor[FACES_KINDS]; // for the kinds that the kernels have
};

enum sweep_measure { MEASURE_WRONG, MEASURE_P99_ULP, MEASURES };

// Stands for the floor, under the first kernel's contract, where a kernel's index is expected.
constexpr int THE_FLOOR = MAX_KERNELS;

struct sweep {
    const char *over;
    const char *severity; // such as "distance/radius"
    bool is_two_sided;    // it gets harder both ways from a severity of 1
    // If the size is pinned, the length that a severity s stands for: size s^length_power.
    const char *length;
    double size;
    int length_power;

    double tolerance[MEASURES];
    enum faces faces[MAX_KERNELS];
    int step_count;
    struct sweep_step *step;
    // In log2. Both are NaN if the tolerance is not met even by the easiest rays.
    struct edges safe[THE_FLOOR + 1][MEASURES];
};

// Frees the steps, once they have been judged.
void sweep_free(struct sweep *sweep);

struct sweep_figures sweep_figures(const struct sweep *sweep, const struct sweep_step *step,
                                   int kernel);

// The share of wrong rays, or the 99th percentile.
double sweep_measure_of(struct sweep_figures figures, enum sweep_measure measure);

// sweep.csv and safe_range.csv.
void sweep_add_to_folder(struct folder *folder, const struct sweep *sweep);

// The table, the plots, and a sentence for each kernel.
void sweep_print(const struct sweep *sweep);
