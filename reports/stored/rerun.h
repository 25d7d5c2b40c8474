// The commands that make a stored run, or a part of it, again.
#pragma once

#include "reports/run/results.h"
#include "reports/stored/stored.h"

// The command that wrote the folder, without the options that say where to write, so that it
// changes nothing that exists. For a night it is the `run` that gives the same tables. Unless
// `with_shard`, it does the work of all the shards.
void rerun_add_whole(struct text *out, const struct stored *stored, bool with_shard);

// One row of its summary.
void rerun_add_row(struct text *out, const struct stored *stored, const struct group *group,
                   const struct kernel_results *kernel);

// One ray.
void rerun_add_case(struct text *out, const struct group *group,
                    const struct kernel_results *kernel, const struct worst_case *worst);
