// What every folder records in its run.csv, whether the program or the library wrote it.
#pragma once

#include "harness/engine/family_run.h"
#include "reports/run/facts.h"

struct run_record {
    const char *kind, *command_line;
    uint64_t seed;
    struct shard shard;
    const struct engine_settings *engine;
    double seconds;
    const struct facts *kernels;        // what identifies users' code; may be nullptr
    const struct oracle_counts *counts; // nullptr if no ray was judged
};

// Call when the work is done.
struct facts run_record_facts(const struct run_record *record);
