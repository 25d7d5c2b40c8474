// Rounds a bad case's numbers to few decimal digits, where its failure survives that.
#pragma once

#include "harness/engine/pool.h"
#include "harness/rays/generator.h"

// The case is one of the generator's, and had this outcome with the pool's one kernel. It keeps the
// outcome, 99.9% of its error and 99% of its margin. Pinned columns and unit vectors stay as they
// are.
void shorten(struct pool *pool, const struct generator *generator, enum outcome outcome,
             struct worst_case *found);
