// A sample names the rays of a row, as in gen1:seed=7:t_min=0.5:t_max=inf:shard=2/3 or input:HASH.
#pragma once

#include "reference/precision.h"
#include "reports/run/facts.h"

// The key of the parts that have none, such as gen1.
#define SAMPLE_ORIGIN "the source of the rays"

// Sets a fact for each part. Colons or spaces stand between them.
void sample_add_parts(struct facts *parts, const char *sample);

// Whether rays drawn as `run` says answer the question that `limits` is about: they may differ only
// in the luck of the draw. If not, returns the difference in words, which the caller frees.
char *sample_difference(const struct facts *run, const struct facts *limits,
                        enum precision precision);
