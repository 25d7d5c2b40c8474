#include "reports/check/tail.h"

// A fall in the lost hits counts only if it is less likely than this to be chance.
constexpr double MENDED_CHANCE = 1e-6;

// Hits that the baseline lost and the run finds may have any error, and are still a gain.
static double hits_regained(struct histogram before, struct histogram now) {
    struct rate lost_now = {now.lost, now.rays};
    return chance_of_rise(lost_now, (struct rate){before.lost, before.rays}) < MENDED_CHANCE
               ? before.lost - now.lost * (before.rays / now.rays)
               : 0;
}

// Only the edges under a bin that either run has filled are tried, and each gets an equal part of
// the chance. Which those are does not depend on how the hits fell between the runs.
struct tail_rise tail_compare(struct histogram before, struct histogram now) {
    struct tail_rise clearest = {.chance = 1};
    struct tail_rise at = {.before.of = before.rays, .now.of = now.rays};
    double regained = hits_regained(before, now);
    int edges = 0;
    for (int bin = ULP_BINS - 1; bin > 0; bin--) {
        if (before.count[bin] > 0 || now.count[bin] > 0) {
            edges++;
            at.edge = ulp_bin_edges(bin).lo;
            at.before.count += (double)before.count[bin];
            at.now.count += (double)now.count[bin];
            at.chance =
                chance_of_rise((struct rate){at.before.count + regained, before.rays}, at.now);
            clearest = at.chance < clearest.chance ? at : clearest;
        }
    }
    clearest.chance = fmin(clearest.chance * fmax(edges, 1), 1);
    return clearest;
}

struct tail_rise tail_compare_with_max(double max_ulp, struct histogram before,
                                       struct histogram now) {
    struct tail_rise rise = {
        .edge = ulp_bin_edges(ulp_bin(max_ulp)).hi, .before.of = before.rays, .now.of = now.rays};
    for (int bin = ulp_bin(max_ulp) + 1; bin < ULP_BINS; bin++) {
        rise.now.count += (double)now.count[bin];
    }
    rise.chance = chance_of_rise((struct rate){hits_regained(before, now), before.rays}, rise.now);
    return rise;
}
