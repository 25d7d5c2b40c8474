// What a sweep found: each kernel's failures and errors against severity, beside the input floor.
#pragma once

#include "reference/contract.h"
#include "reports/run/folder.h"
#include "reports/run/results.h"

// For one kernel, or for the floor, whose wrong rays are those on which hit and miss can flip.
struct sweep_figures {
    uint64_t rays, judged, wrong;
    uint64_t exact_hits; // judged rays that truly hit
    uint64_t hits,
        loose_hits;          // true hits whose t is judged, and those beyond the tolerance in ulps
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

// What lies just past one end of a safe range.
enum sweep_end {
    END_OF_SWEEP,
    END_BROKEN,   // the tolerance is broken there, or within a factor of two
    END_UNSURE,   // the sample cannot tell
    END_UNTESTED, // too few rays hit
};

struct safe_range {
    struct edges severity; // in log2; NaN if there is none, and then `above` says why
    enum sweep_end below, above;
};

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
    struct safe_range safe[THE_FLOOR + 1][MEASURES];
};

// Frees the steps, once they have been judged.
void sweep_free(struct sweep *sweep);

struct sweep_figures sweep_figures_of(const struct sweep *sweep,
                                      const struct kernel_results *results, uint64_t rays);
struct sweep_figures sweep_figures(const struct sweep *sweep, const struct sweep_step *step,
                                   int kernel);

// The share of wrong rays, or the 99th percentile. NaN if there was nothing to measure.
double sweep_measure_of(struct sweep_figures figures, enum sweep_measure measure);

// sweep.csv and safe_range.csv.
void sweep_add_to_folder(struct folder *folder, const struct sweep *sweep);

// The table, the plots, and a sentence for each kernel.
void sweep_print(const struct sweep *sweep);
