#include "harness/cli/run_facts.h"

#include "harness/analyses/run/run_record.h"
#include "harness/kernels/users/code_record.h"
#include "reports/base/clock.h"

struct facts run_facts(const struct options *options, const struct oracle_counts *counts) {
    return run_record_facts(&(struct run_record){
        .kind = options->command->name,
        .command_line = options->command_line,
        .seed = options->seed,
        .shard = options->shard,
        .engine = &options->engine,
        .seconds = seconds_now() - options->started,
        .kernels = code_record_facts(),
        .counts = counts,
    });
}
