// The truth for numbers as they were written, before they were rounded to a working precision.
#pragma once

#include "reference/truth.h"

// The work grows faster than the numbers' lengths. Any double can be written exactly in this many.
constexpr int MAX_TYPED_LENGTH = 2000;

// The text that each of a case's numbers was rounded from, in decimal or hex. What follows the
// numeral is ignored. Where it is nullptr the case's own number stands, as does a zero.
struct typed_numbers {
    const char *text[MAX_COLUMNS];
};

struct typed_truth {
    enum truth truth;
    long double t; // NaN if there is none
    bool faces_front, faces_back;
};

struct typed_truth typed_truth(const struct ray_case *one, const struct typed_numbers *typed,
                               struct contract contract);
