// Judges a family on the calling thread, and on more if asked. The program's pool is OpenMP's,
// which a library cannot use: its threads outlive a call, and it exits when it cannot start one.
#pragma once

#include "harness/engine/pool.h"
#include "harness/library/call.h"
#include "harness/rays/generator.h"

// Adds the verdicts on rays 1 to `rays` to the group, and what the oracles did to `counts`.
[[nodiscard]] bool workers_judge(struct call *call, const struct engine_settings *settings,
                                 const struct lineup *lineup, const struct generator *generator,
                                 uint64_t rays, struct group *group, struct oracle_counts *counts);
