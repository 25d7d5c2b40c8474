// What a sweep is asked, and the steps that this comes to.
#pragma once

#include "harness/rays/generator.h"
#include "reports/analyses/sweep.h"

constexpr double SWEEP_DEFAULT_SHARE = 0.001;
constexpr double SWEEP_DEFAULT_ULPS = 1024;

// A way for rays to get harder.
struct sweep_direction {
    const char *over;
    enum family_id family;
    int length_power;
    const char *length;
    const char *by_radius; // the severity's name, for a shape whose size is r
};

// nullptr if none has this name.
const struct sweep_direction *sweep_direction_find(const char *over);

struct sweep_settings {
    const struct sweep_direction *direction;
    struct generator generator; // of the direction's family, with any of the scene pinned
    double tolerance[MEASURES];
    uint64_t rays; // for each step
    int steps;     // 0 for whole octaves
};

// Fills in the sweep's labels and tolerances, and allocates its steps with their severities.
// Returns false, with nothing allocated, if no valid ray can be aimed at the pinned scene.
[[nodiscard]] bool sweep_plan(const struct sweep_settings *settings, struct sweep *sweep);
