// What a kernel gives back.
#pragma once

#include "reference/cases.h"

struct answer {
    bool hit;
    double t; // anything, for a miss
};

struct answers {
    alignas(64) double t[STRIDE];
    int32_t hit[STRIDE]; // 1 or 0
};
