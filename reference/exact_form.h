#pragma once

#define ARITHMETIC "reference/floor/long_real.h"

#include "reference/shapes/form_tmpl.h"

// The exact a, h, k and discriminant of a case that is not invalid. They live in the pool, which is
// cleared first.
struct form exact_form(struct exact_pool *pool, const struct ray_case *one);
