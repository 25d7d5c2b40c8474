// What a report opens with, in words that suit HTML and Markdown alike.
#pragma once

#include "reports/page/timeline.h"

enum tone { TONE_PLAIN, TONE_GOOD, TONE_BAD };

// One sentence on what got worse.
enum tone verdict_add_headline(struct text *out, const struct timeline *timeline);

// The names of the rows that fail as keys, each with why and, for a night, since when.
struct facts verdict_failing_rows(const struct timeline *timeline);

// For one shape and precision: the best kernels as keys, each with the families where it is so.
struct facts verdict_best(struct span scene);

#define BEST_RULE                                                                                  \
    "Best means the fewest failures, give or take noise, and then the lowest 99th percentile."
