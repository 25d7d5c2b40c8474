// Rays that are hard in several ways at once: a family's rays, with the scene then moved or scaled.
#pragma once

#include "harness/rays/generator.h"

// Where the shape's centre goes. The ray passes the shape as before, and its origin stays near the
// world's, where it can be placed finely.
enum centre_move { CENTRE_STAYS, CENTRE_ALONG_RAY, CENTRE_ALONG_AXIS };

struct combination {
    const char *name; // stands for a family's in the results
    enum family_id family;
    enum centre_move move;
    bool is_scaled;
};

constexpr int COMBINATIONS = 6;

const struct combination *combination_at(int index);

// Whether the shape allows it, and it changes none of the pinned columns.
bool combination_suits(const struct combination *combination, const struct shape *shape,
                       unsigned pinned);

// Changes the family's cases. Each one's distance and scale are fractions, as draws are.
void combination_apply(const struct combination *combination, const uint32_t *distance,
                       const uint32_t *scale, struct cases *cases);
