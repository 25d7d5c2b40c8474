#include "harness/analyses/sweep/sweep_walk.h"

#include "harness/analyses/sweep/floor_sample.h"
#include "reports/base/fail.h"

#include <stdlib.h>

// The floor of one ray costs about as much as judging this many.
constexpr int RAYS_A_FLOOR = 128;
// A probe has enough rays for this many to be out at the tolerance, which tells it to 5%.
constexpr int PROBE_EVENTS = 400;

struct walk {
    struct pool *pool;
    struct generator generator;
    uint64_t rays, floor_rays;
    struct sweep *sweep;
    // A probe judges every kernel, and kernels that behave alike ask for the same ones.
    struct sweep_step *probe;
    int probe_count;
};

// What is asked of each step and probe.
struct question {
    int kernel; // or THE_FLOOR
    enum sweep_measure measure;
};

static const struct generator *aimed(struct walk *walk, struct edges severity) {
    walk->generator.severity = (struct severity_range){severity.lo, severity.hi};
    return &walk->generator;
}

static void judge_step(struct walk *walk, int index) {
    struct sweep_step *step = &walk->sweep->step[index];
    const struct generator *generator = aimed(walk, step->severity);
    uint64_t first = 1 + (uint64_t)index * walk->rays;
    step->group = family_run(walk->pool, generator, (struct ray_range){first, walk->rays});
    for (int kernel = 0; kernel < walk->pool->lineup->count; kernel++) {
        enum faces faces = walk->sweep->faces[kernel];
        if (step->floor[faces].rays == 0) {
            step->floor[faces] = floor_sample(&walk->pool->settings, generator,
                                              (struct ray_range){first, walk->floor_rays}, faces);
        }
    }
}

static bool passes(const struct sweep *sweep, const struct sweep_step *step,
                   struct question question) {
    struct sweep_figures figures = sweep_figures(sweep, step, question.kernel);
    double found = sweep_measure_of(figures, question.measure);
    double tolerance = sweep->tolerance[question.measure];
    if (question.measure == MEASURE_WRONG) {
        return found < tolerance || found == 0;
    }
    // With no true hit there is no error to speak of, unless the hits were lost.
    return isnan(found) ? figures.wrong == 0 : found <= tolerance;
}

static const struct sweep_step *judged_probe(struct walk *walk, double severity, uint64_t rays) {
    for (int i = 0; i < walk->probe_count; i++) {
        if (walk->probe[i].severity.lo == severity && walk->probe[i].group->rays == rays) {
            return &walk->probe[i];
        }
    }
    walk->probe = reallocate(walk->probe, (size_t)walk->probe_count + 1, sizeof *walk->probe);
    struct sweep_step *probe = &walk->probe[walk->probe_count++];
    *probe = (struct sweep_step){.severity = {severity, severity}};
    probe->group =
        family_run(walk->pool, aimed(walk, probe->severity), (struct ray_range){1, rays});
    return probe;
}

// Tries rays of exactly this severity.
static bool probe_passes(struct walk *walk, double severity, struct question question) {
    const struct sweep *sweep = walk->sweep;
    bool is_floor = question.kernel == THE_FLOOR;
    double share = question.measure == MEASURE_WRONG ? sweep->tolerance[MEASURE_WRONG] : 0.01;
    double most = (double)(is_floor ? walk->floor_rays : walk->rays);
    uint64_t rays = (uint64_t)(share * most > PROBE_EVENTS ? PROBE_EVENTS / share : most);
    if (!is_floor) {
        return passes(sweep, judged_probe(walk, severity, rays), question);
    }
    struct sweep_step probe = {.severity = {severity, severity}};
    probe.floor[sweep->faces[0]] = floor_sample(&walk->pool->settings, aimed(walk, probe.severity),
                                                (struct ray_range){1, rays}, sweep->faces[0]);
    return passes(sweep, &probe, question);
}

// Bisects between a severity that passes and one that does not. Scales are whole powers of two.
static double last_passing(struct walk *walk, double good, double bad, struct question question) {
    double grain = walk->sweep->is_two_sided ? 1 : 0.125;
    for (;;) {
        double middle = grain * round((good + bad) / (2 * grain));
        if ((middle - good) * (bad - middle) <= 0) {
            return good;
        }
        *(probe_passes(walk, middle, question) ? &good : &bad) = middle;
    }
}

// Goes from the easiest severity, up (1) or down (-1), to where the tolerance is first broken. A
// step can pass on average and still fail at its hard end, so that end is never taken on trust.
static double safe_edge(struct walk *walk, double easiest, int way, struct question question) {
    const struct sweep *sweep = walk->sweep;
    double good = easiest;
    double hard_end = easiest;
    for (int i = 0; i < sweep->step_count; i++) {
        const struct sweep_step *step = &sweep->step[way > 0 ? i : sweep->step_count - 1 - i];
        double easy_end = hard_end;
        double end = way > 0 ? step->severity.hi : step->severity.lo;
        if ((end - easiest) * way > 0) {
            hard_end = end;
            if (!passes(sweep, step, question)) {
                return last_passing(walk, good, hard_end, question);
            }
            good = easy_end;
        }
    }
    return probe_passes(walk, hard_end, question) ? hard_end
                                                  : last_passing(walk, good, hard_end, question);
}

static struct edges safe_range(struct walk *walk, struct question question) {
    const struct sweep *sweep = walk->sweep;
    double first = sweep->step[0].severity.lo;
    double last = sweep->step[sweep->step_count - 1].severity.hi;
    double easiest = sweep->is_two_sided ? fmin(fmax(0, first), last) : first;
    if (!probe_passes(walk, easiest, question)) {
        return (struct edges){(double)NAN, (double)NAN};
    }
    return (struct edges){sweep->is_two_sided ? safe_edge(walk, easiest, -1, question) : easiest,
                          safe_edge(walk, easiest, 1, question)};
}

static struct walk walk_of(struct pool *pool, const struct sweep_settings *settings,
                           struct sweep *sweep) {
    uint64_t rays = settings->rays;
    uint64_t least = rays < BATCH ? rays : BATCH;
    return (struct walk){.pool = pool,
                         .generator = settings->generator,
                         .rays = rays,
                         .floor_rays = rays / RAYS_A_FLOOR > least ? rays / RAYS_A_FLOOR : least,
                         .sweep = sweep};
}

void sweep_judge_steps(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep) {
    struct walk walk = walk_of(pool, settings, sweep);
    for (int kernel = 0; kernel < pool->lineup->count; kernel++) {
        sweep->faces[kernel] = pool->lineup->kernel[kernel].contract.faces;
    }
    for (int i = 0; i < sweep->step_count; i++) {
        judge_step(&walk, i);
    }
}

void sweep_find_limits(struct pool *pool, const struct sweep_settings *settings,
                       struct sweep *sweep) {
    struct walk walk = walk_of(pool, settings, sweep);
    for (enum sweep_measure measure = 0; measure < MEASURES; measure++) {
        sweep->safe[THE_FLOOR][measure] = safe_range(&walk, (struct question){THE_FLOOR, measure});
        for (int kernel = 0; kernel < pool->lineup->count; kernel++) {
            sweep->safe[kernel][measure] = safe_range(&walk, (struct question){kernel, measure});
        }
    }
    for (int i = 0; i < walk.probe_count; i++) {
        group_free(walk.probe[i].group);
    }
    free(walk.probe);
}
