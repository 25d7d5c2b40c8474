// Compares the ulp histograms of two runs, at every edge. A percentile would miss whatever is rarer
// than itself, however large.
#pragma once

#include "reports/check/chance.h"
#include "reports/run/bins.h"

struct histogram {
    const uint64_t *count; // ULP_BINS of them
    double rays;
    double lost; // hits that were missed or wrong, and so are in no bin
};

// Where the rise is least like chance.
struct tail_rise {
    double edge;             // in ulps
    struct rate before, now; // of hits with a larger error
    double chance;           // an upper bound on that of so clear a rise, at any edge
};

struct tail_rise tail_compare(struct histogram before, struct histogram now);

// For a baseline that has no counts, and tells only its largest error.
struct tail_rise tail_compare_with_max(double max_ulp, struct histogram before,
                                       struct histogram now);
