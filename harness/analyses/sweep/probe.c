#include "harness/analyses/sweep/probe.h"

#include "harness/analyses/sweep/floor_sample.h"
#include "reports/base/fail.h"
#include "reports/check/chance.h"

#include <stdlib.h>

constexpr double SELDOM = 0.01;
constexpr double LEAST_HIT_SHARE = 0.1;

// A probe's size, as the number of faults that it would have at the tolerance. The first is enough
// for a sample with none to be a finding. The last tells a share to about 10%, or the floor's,
// whose rays cost far more, to 25%.
constexpr double FIRST_FAULTS = 6;
constexpr double MOST_FAULTS = 384;
constexpr double MOST_FLOOR_FAULTS = 96;

struct probe {
    struct ray_range rays;
    struct sweep_step step; // with a group or with a floor
};

static double allowed_share(const struct sweep *sweep, enum sweep_measure measure) {
    return measure == MEASURE_WRONG ? sweep->tolerance[MEASURE_WRONG] : 0.01;
}

struct evidence evidence_of(const struct sweep *sweep, struct sweep_figures figures,
                            enum sweep_measure measure) {
    bool is_of_rays = measure == MEASURE_WRONG;
    return (struct evidence){
        .faults = (double)(is_of_rays ? figures.wrong : figures.loose_hits),
        .of = (double)(is_of_rays ? figures.judged : figures.hits),
        .allowed_share = allowed_share(sweep, measure),
        .rays = (double)figures.rays,
        .hits = (double)(is_of_rays ? figures.exact_hits : figures.hits),
    };
}

enum finding evidence_finding(struct evidence evidence) {
    if (evidence.allowed_share == 0) {
        return evidence.faults > 0 ? FOUND_BROKEN : FOUND_WITHIN;
    }
    const double vast = 1e12; // a sample so large that its share is as good as known
    struct rate allowed = {evidence.allowed_share * vast, vast};
    struct rate seen = {evidence.faults, evidence.of};
    return chance_of_rise(allowed, seen) < SELDOM   ? FOUND_BROKEN
           : chance_of_rise(seen, allowed) < SELDOM ? FOUND_WITHIN
                                                    : FOUND_NEITHER;
}

bool evidence_has_hits(struct evidence evidence) {
    return evidence.hits >= LEAST_HIT_SHARE * evidence.rays;
}

void prober_free(struct prober *prober) {
    for (int i = 0; i < prober->probe_count; i++) {
        if (prober->probe[i].step.group != nullptr) {
            group_free(prober->probe[i].step.group);
        }
    }
    free(prober->probe);
}

static const struct sweep_step *judged(struct prober *prober, bool is_floor, struct edges severity,
                                       struct ray_range rays) {
    for (int i = 0; i < prober->probe_count; i++) {
        const struct probe *old = &prober->probe[i];
        if (old->step.severity.lo == severity.lo && old->step.severity.hi == severity.hi &&
            old->rays.first == rays.first && old->rays.count == rays.count &&
            (old->step.group == nullptr) == is_floor) {
            return &old->step;
        }
    }
    struct generator generator = prober->settings->generator;
    generator.severity = (struct severity_range){severity.lo, severity.hi};
    struct sweep_step step = {.severity = severity};
    if (is_floor) {
        enum faces faces = prober->sweep->faces[0];
        step.floor[faces] =
            floor_sample(prober->sweep, &prober->pool->settings, &generator, rays, faces);
    } else {
        step.group = family_run(prober->pool, &generator, rays);
    }
    prober->probe =
        reallocate(prober->probe, (size_t)prober->probe_count + 1, sizeof *prober->probe);
    prober->probe[prober->probe_count] = (struct probe){rays, step};
    return &prober->probe[prober->probe_count++].step;
}

// Brings the sample up to so many rays.
static struct evidence extended(struct prober *prober, struct question question,
                                struct edges severity, struct evidence before, uint64_t rays) {
    uint64_t done = (uint64_t)before.rays;
    const struct sweep_step *step = judged(prober, question.kernel == THE_FLOOR, severity,
                                           (struct ray_range){1 + done, rays - done});
    struct evidence sum = evidence_of(
        prober->sweep, sweep_figures(prober->sweep, step, question.kernel), question.measure);
    sum.faults += before.faults;
    sum.of += before.of;
    sum.rays += before.rays;
    sum.hits += before.hits;
    return sum;
}

// A share of zero takes as many as a step has.
static uint64_t rays_for(const struct prober *prober, struct question question, double faults) {
    double share = allowed_share(prober->sweep, question.measure);
    if (share == 0) {
        return sweep_figures(prober->sweep, prober->sweep->step, question.kernel).rays;
    }
    return (uint64_t)fmin(fmax(faults / share, BATCH), (double)prober->settings->rays);
}

struct evidence probe_once(struct prober *prober, struct question question, struct edges severity,
                           double parts) {
    return extended(prober, question, severity, (struct evidence){},
                    rays_for(prober, question, parts * FIRST_FAULTS));
}

struct evidence probe_until_found(struct prober *prober, struct question question,
                                  struct edges severity) {
    uint64_t most =
        rays_for(prober, question, question.kernel == THE_FLOOR ? MOST_FLOOR_FAULTS : MOST_FAULTS);
    struct evidence evidence = probe_once(prober, question, severity, 1);
    while (evidence.rays < (double)most && evidence_finding(evidence) == FOUND_NEITHER &&
           evidence_has_hits(evidence)) {
        evidence = extended(prober, question, severity, evidence,
                            (uint64_t)fmin(2 * evidence.rays, (double)most));
    }
    return evidence;
}

bool probe_has_hits(struct prober *prober, struct question question, struct edges severity) {
    return evidence_has_hits(extended(prober, question, severity, (struct evidence){}, BATCH));
}
