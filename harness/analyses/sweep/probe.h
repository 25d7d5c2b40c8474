// Extra rays at chosen severities, and what a sample shows about a tolerance.
#pragma once

#include "harness/analyses/sweep/sweep_plan.h"
#include "harness/engine/family_run.h"

struct question {
    int kernel; // or THE_FLOOR
    enum sweep_measure measure;
};

// A sample, as one question sees it. Both measures limit a share: that of wrong rays, or that of
// hits beyond the tolerance in ulps.
struct evidence {
    double faults, of, allowed_share;
    double rays, hits;
};

enum finding { FOUND_WITHIN, FOUND_BROKEN, FOUND_NEITHER };

struct evidence evidence_of(const struct sweep *sweep, struct sweep_figures figures,
                            enum sweep_measure measure);

// What luck would seldom give. A share of zero is met by any sample that has no fault.
enum finding evidence_finding(struct evidence evidence);

// Rays that miss test little, however many there are.
bool evidence_has_hits(struct evidence evidence);

// Keeps what it has judged, since kernels that behave alike ask for the same rays.
struct prober {
    struct pool *pool;
    const struct sweep_settings *settings;
    const struct sweep *sweep;
    struct probe *probe;
    int probe_count;
};

void prober_free(struct prober *prober);

// Enough rays to show a fault in any one of so many equal parts of the range, if it stands out.
// For 0 parts, one batch.
struct evidence probe_once(struct prober *prober, struct question question, struct edges severity,
                           double parts);

// Doubles the rays until there is a finding, or the sweep's rays for one step are spent.
struct evidence probe_until_found(struct prober *prober, struct question question,
                                  struct edges severity);

bool probe_has_hits(struct prober *prober, struct question question, struct edges severity);
