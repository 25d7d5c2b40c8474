// Which kernels get no row for a family.
#pragma once

#include "harness/engine/pipeline.h"
#include "harness/rays/generator.h"

// The kernels, as bits, from which the whole family would be withheld.
uint64_t run_left_out(const struct pipeline_settings *settings, const struct lineup *lineup,
                      const struct generator *generator);
