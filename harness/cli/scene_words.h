// Reads operands such as o=0,0,0 and r=0.5, whose names are column groups.
#pragma once

#include "harness/cli/options.h"

struct scene_words {
    struct ray_case one; // with the chosen precision and interval; what was not given is zero
    unsigned given;      // bit i stands for column i of the case
};

// Without --shape, the shape is the one that the names give whole, or else the first that has them
// all. Names that fit several bounded shapes as well are refused.
struct scene_words scene_words_read(const struct options *options);

// Refuses the words unless they give every column from `first_column` on, the interval aside.
void scene_words_need(const struct scene_words *words, int first_column);
