// librayulp: judges ray intersection code against an exact oracle, from your own tests.
// For C99, C++11 and later. The manual is docs/library.md.
//
// No function exits, prints or keeps anything between calls, and any thread may call any of them.
// Each works whatever your floating-point state and locale are, and leaves them as it found them.
//
// A shape, a family or a contract is named as on rayulp's command line: "sphere", "grazing",
// "faces=front,directions=unit". A contract of NULL or "" is the default one.
#ifndef LIBRAYULP_H
#define LIBRAYULP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rayulp_status {
    RAYULP_OK = 0,
    RAYULP_BAD_ARGUMENT = 1,
    RAYULP_CANNOT_WRITE = 2,
    RAYULP_OUT_OF_MEMORY = 3,
    RAYULP_ORACLE_UNSOUND = 4 // a check of the oracle itself failed, so there is no result
} rayulp_status;

// The cause of a status, in one line; "" for RAYULP_OK. You may pass NULL instead of one.
typedef struct rayulp_error {
    char message[1024];
} rayulp_error;

// Cases

enum { RAYULP_MAX_SHAPE_NUMBERS = 24 };

// The ray o + t d and one shape. A hit lies between t_min and t_max, usually 0 and INFINITY.
// `shape` has the numbers that rayulp_column_name lists: cx, cy, cz and r for a sphere.
typedef struct rayulp_case_f32 {
    float o[3], d[3], t_min, t_max, shape[RAYULP_MAX_SHAPE_NUMBERS];
} rayulp_case_f32;

typedef struct rayulp_case_f64 {
    double o[3], d[3], t_min, t_max, shape[RAYULP_MAX_SHAPE_NUMBERS];
} rayulp_case_f64;

const char *rayulp_version(void);

// Each lists names from index 0, and gives NULL past the last or for an unknown shape.
const char *rayulp_shape_name(size_t index);
const char *rayulp_family_name(const char *shape, size_t index);
const char *rayulp_column_name(const char *shape, size_t index);

// Makes `count` of a family's rays, from number `first`. The first ray is number 1.
rayulp_status rayulp_generate_f32(const char *shape, const char *family, uint64_t seed,
                                  uint64_t first, size_t count, rayulp_case_f32 *cases,
                                  rayulp_error *error);
rayulp_status rayulp_generate_f64(const char *shape, const char *family, uint64_t seed,
                                  uint64_t first, size_t count, rayulp_case_f64 *cases,
                                  rayulp_error *error);

// The truth, and verdicts on your answers

typedef enum rayulp_truth_kind {
    RAYULP_INVALID = 0,   // a NaN, a zero direction or the like. The right answer is a miss
    RAYULP_CONTAINED = 1, // the ray lies in the surface
    RAYULP_TANGENT = 2,   // a hit that only touches the shape
    RAYULP_HIT = 3,
    RAYULP_MISS = 4
} rayulp_truth_kind;

typedef struct rayulp_truth {
    rayulp_truth_kind kind;
    double t;      // the exact hit, rounded to a double; NaN if there is none
    double margin; // how far inside the silhouette the line passes, or outside if negative
} rayulp_truth;

rayulp_status rayulp_truth_f32(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f32 *cases, rayulp_truth *truths,
                               rayulp_error *error);
rayulp_status rayulp_truth_f64(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f64 *cases, rayulp_truth *truths,
                               rayulp_error *error);

typedef enum rayulp_outcome {
    RAYULP_TRUE_HIT = 0,
    RAYULP_TRUE_MISS = 1,
    RAYULP_FALSE_HIT = 2, // this and the next three are the failures
    RAYULP_FALSE_MISS = 3,
    RAYULP_WRONG_ROOT = 4,
    RAYULP_NON_FINITE = 5,
    RAYULP_UNJUDGED = 6 // the contract withholds the case, or leaves its answer open
} rayulp_outcome;

// Such as "false_hit"; NULL if it is no outcome.
const char *rayulp_outcome_name(rayulp_outcome outcome);

typedef struct rayulp_verdict {
    rayulp_outcome outcome;
    double ulp; // the error of a true hit or a wrong root; otherwise NaN
    rayulp_truth truth;
} rayulp_verdict;

// Your answer to cases[i] is a hit at t[i] if hit[i] is not zero, and otherwise a miss.
rayulp_status rayulp_judge_f32(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f32 *cases, const int *hit, const float *t,
                               rayulp_verdict *verdicts, rayulp_error *error);
rayulp_status rayulp_judge_f64(const char *shape, const char *contract, size_t count,
                               const rayulp_case_f64 *cases, const int *hit, const double *t,
                               rayulp_verdict *verdicts, rayulp_error *error);

// Running your function over the families

// Returns zero for a miss, or sets *t, which starts as t_max. It runs in the floating-point state
// and locale that rayulp_run was called in. It must return: no longjmp, and no exception.
typedef int rayulp_kernel_f32(const rayulp_case_f32 *ray, float *t, void *user);
typedef int rayulp_kernel_f64(const rayulp_case_f64 *ray, double *t, void *user);

// Start from all zero. Only `shape` has no default.
typedef struct rayulp_settings {
    const char *shape;
    const char *contract;
    const char *families; // with commas between; by default all that suit the shape and contract
    const char *name;     // of the kernel, in summaries and tables; by default "callback"
    uint64_t rays;        // of each family; by default 100,000
    uint64_t seed;        // by default 1
    double t_min, t_max;  // as --t-min and --t-max; a t_max of 0 stands for INFINITY
    int threads;          // by default 1, which is the calling thread. They change no result
    uint64_t reserved[8]; // for later releases
} rayulp_settings;

typedef struct rayulp_results rayulp_results;

// Sets *results, to NULL unless it returns RAYULP_OK.
rayulp_status rayulp_run_f32(const rayulp_settings *settings, rayulp_kernel_f32 *kernel, void *user,
                             rayulp_results **results, rayulp_error *error);
rayulp_status rayulp_run_f64(const rayulp_settings *settings, rayulp_kernel_f64 *kernel, void *user,
                             rayulp_results **results, rayulp_error *error);

// What became of one family's rays, or of all. It lasts as long as its results do, and later
// releases may add fields at its end.
typedef struct rayulp_row {
    const char *family;  // "all" in the total
    const char *summary; // all of this in a few lines, to print when a test fails
    uint64_t rays;
    uint64_t failures; // false_hit + false_miss + wrong_root + non_finite
    uint64_t true_hit, true_miss, false_hit, false_miss, wrong_root, non_finite, unjudged;
    // Over the true hits; NaN if there are none. A percentile is rounded up to a power of two.
    double p50_ulp, p99_ulp, max_ulp;
    // The worst case is a failure if there is one, and otherwise the least accurate hit.
    const char *explain;              // the `rayulp explain` command for it; "" if there is none
    const rayulp_case_f32 *worst_f32; // NULL if there is none, or the run was of the other type
    const rayulp_case_f64 *worst_f64;
} rayulp_row;

const rayulp_row *rayulp_total(const rayulp_results *results);
// The families that were run, from index 0; NULL past the last.
const rayulp_row *rayulp_row_at(const rayulp_results *results, size_t index);

enum { RAYULP_REPLACE = 1 }; // an earlier run's files give way, as with --force

// Writes a run folder for `rayulp check` and `rayulp report`, whole or not at all.
rayulp_status rayulp_write(const rayulp_results *results, const char *folder, unsigned flags,
                           rayulp_error *error);

void rayulp_free(rayulp_results *results);

#ifdef __cplusplus
}
#endif

#endif
