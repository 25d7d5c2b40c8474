#pragma once

#include "reference/cases.h"
#include "reference/lanes.h"

// As newton_step, for a bounded shape: toward the piece whose surface is nearest along the ray. It
// is zero if none is nearer than `most`, as when the shape's numbers overflow.
lanes VECTOR_NAME(piece_step)(const struct cases *cases, int row, lanes most);
