// The input floor of a range of a family's rays, on all threads.
#pragma once

#include "harness/engine/family_run.h"
#include "reports/analyses/sweep.h"

struct sweep_figures floor_sample(const struct sweep *sweep, const struct engine_settings *settings,
                                  const struct generator *generator, struct ray_range range,
                                  enum faces faces);
