// Judges a range of a family's rays on all threads, and counts the verdicts.
#pragma once

#include "harness/engine/pool.h"
#include "harness/rays/generator.h"

// Part `index` of `count`, from 1.
struct shard {
    uint64_t index, count;
};

// The shard's part of rays 1 to `rays`.
struct ray_range shard_range(struct shard shard, uint64_t rays);

// The caller frees the group. The observer is told of the rays.
struct group *family_run(struct pool *pool, const struct generator *generator,
                         struct ray_range range);
