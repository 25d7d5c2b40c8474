// Says when a kernel's wrong answers are a convention, and not an error. It goes by a bounded
// sample of the rays, and changes no table.
#pragma once

#include "harness/engine/family_run.h"
#include "reports/base/text.h"

// For one pool, which must outlive it.
struct hints;

struct hints *hints_new(const struct pool *pool);

// Judges the first few of the rays again.
void hints_sample_family(struct hints *hints, const struct generator *generator,
                         struct ray_range range);

// For every batch of a file, from any thread, with the number of its chunk.
void hints_sample_file(struct hints *hints, uint64_t chunk, const struct judged_batch *judged);

// Adds a paragraph for each finding, and frees the hints.
void hints_finish(struct hints *hints, struct text *out);
