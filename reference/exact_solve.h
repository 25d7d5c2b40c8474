// The MPFR oracle: right for every input.
#pragma once

#include "reference/crossings.h"

struct exact_pool;

struct crossings exact_solve(struct exact_pool *pool, const struct ray_case *one);
