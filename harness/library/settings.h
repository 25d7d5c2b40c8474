// A run's settings, checked and with their defaults filled in.
#pragma once

#include "harness/engine/pool.h"
#include "harness/library/call.h"

struct settings {
    const struct shape *shape;
    struct contract contract;
    unsigned families; // bit i for the family with id i
    bool are_families_named;
    const char *name;
    uint64_t rays, seed;
    struct engine_settings engine; // its bounds are the run's interval
};

[[nodiscard]] bool settings_read(struct call *call, const rayulp_settings *given,
                                 enum precision precision, struct settings *settings);
