#pragma once

#include "reference/crossings.h"

// For a valid case of a bounded shape: each crossing with its piece and facing, the roots that are
// clipped away, and the margin.
void explain_crossings(const struct ray_case *one, const struct crossings *crossings);
