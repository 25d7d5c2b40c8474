// Hard cases for property tests, made without the ray families.
#pragma once

#include "reference/cases.h"
#include "tests/support/random.h"

enum sample_kind {
    SAMPLE_SMALL_INTEGERS, // ties of every kind come up by themselves
    SAMPLE_NUDGED,         // those, with a number or two moved by one ulp
    SAMPLE_SILHOUETTE,     // a neighbour of the silhouette, found by bisection
    SAMPLE_SURFACE,        // an origin next to the surface, found by bisection
    SAMPLE_ROOT_AT_BOUND,  // t_min or t_max is a root as rounded, or next to it
    SAMPLE_SCALED,         // each group of columns times its own power of two
    SAMPLE_RAW_BITS,
    SAMPLE_NEARLY_SHORT, // small integers, with one tiny: roots round to short numbers, but are not
    SAMPLE_KINDS,
};

struct ray_case sample_case(struct random *random, enum sample_kind kind, const struct shape *shape,
                            enum precision precision);

// Swaps a box's lo and hi where they are the wrong way round.
void sample_order_corners(struct ray_case *one);

// The next number of the working precision, toward `toward`.
double sample_next(enum precision precision, double x, double toward);

// The command that explains it, for a failure message. It lasts until the next call.
const char *sample_text(const struct ray_case *one);
