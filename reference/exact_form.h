#pragma once

#define ARITHMETIC "reference/floor/long_real.h"

#include "reference/shapes/form_of_tmpl.h"

// Both are for a case that is not invalid. What they give lives in the pool, which they clear.

// Its numbers, but for the bounds.
void exact_values(struct exact_pool *pool, const struct ray_case *one, number value[MAX_COLUMNS]);

// The exact a, h, k and discriminant of its first form.
struct form exact_form(struct exact_pool *pool, const struct ray_case *one);
