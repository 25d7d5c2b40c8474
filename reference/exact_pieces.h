// Where on a bounded shape a line's crossings lie. Bit i of a set stands for the shape's form i.
#pragma once

#include "reference/crossings.h"

struct exact_pieces {
    // For each crossing, the pieces that hold it. For a surface, also the clips that it is on.
    unsigned on[MAX_CROSSINGS];
    // For each root of the first form, lower first, the clips that cut it away.
    unsigned beyond[2];
    bool first_form_holds_line;
};

// The case must not be invalid.
struct exact_pieces exact_pieces(const struct ray_case *one);
