// Plain doubles, for the shapes' templates.
#pragma once

#include "reference/lanes.h"

typedef lanes number;
#define add(x, y) ((x) + (y))
#define sub(x, y) ((x) - (y))
#define mul(x, y) ((x) * (y))
#define square(x) ((x) * (x))
#define absolute lanes_abs
#define is_unset(x) ((void)(x), true)
#define half(x) (0.5 * (x))
#define number_like(other, x) lanes_of(x)
#define CONDITIONED(discriminant) (discriminant)
