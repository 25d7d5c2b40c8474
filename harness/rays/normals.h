#pragma once

#include "harness/rays/vectors.h"

// Replaces a point for each case with the outward unit normal there: the gradient of F, or for a
// solid that of the piece that the point lies on or is furthest outside. It is worked out in
// binary64, and is NaN where the gradient is zero.
typedef void normal_finder(const struct cases *cases, struct vectors *points);
VECTOR_DECLARE(normal_finder, normals_find);
