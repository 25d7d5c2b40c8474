// The oracle for batches: the filter's stages, MPFR for what they leave, and the audit.
#pragma once

#include "reference/filter/filter.h"

constexpr int DEFAULT_AUDIT_INTERVAL = 8192;

struct oracle_settings {
    bool mpfr_only;
    // After a denser start, one ray in this many is solved again in MPFR. 1 audits them all.
    uint64_t audit_interval;
    filter_stage *first_stage[PRECISIONS];
    filter_stage *careful_stage;
};

struct oracle_counts {
    uint64_t rays;
    uint64_t careful; // left by the first stage
    uint64_t mpfr;    // left by the careful stage too
    uint64_t audited;
};

// For one thread.
struct oracle;

struct oracle_settings oracle_default_settings(enum vector_set set);
struct oracle *oracle_new(const struct oracle_settings *settings);
void oracle_free(struct oracle *oracle);

// False if the audit found a difference; `failed_row` then says where, and later calls use MPFR
// alone.
[[nodiscard]] bool oracle_solve(struct oracle *oracle, const struct cases *cases,
                                struct crossing_columns *crossings, int *failed_row);

struct oracle_counts oracle_counts(const struct oracle *oracle);
