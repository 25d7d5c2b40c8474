#include "harness/analyses/sweep/sweep_plan.h"

#include "reports/base/fail.h"

#include <stdlib.h>

constexpr int MOST_DEFAULT_STEPS = 24;

static const struct sweep_direction directions[] = {
    {"distance", FAMILY_far, 1, "distance", "distance/radius"},
    {"grazing", FAMILY_grazing, -1, "gap", "radius/gap"},
    {"offset", FAMILY_offset, 1, "offset", "offset/radius"},
    {"altitude", FAMILY_planet, -1, "altitude", "radius/altitude"},
    {"scale", FAMILY_scaled, .length = nullptr},
    {"angle", FAMILY_parallel, .length = nullptr},
    {"squash", FAMILY_squashed, .length = nullptr},
    {"sliver", FAMILY_sliver, .length = nullptr},
};

const struct sweep_direction *sweep_direction_find(const char *over) {
    for (int i = 0; i < COUNT_OF(directions); i++) {
        if (strcmp(over, directions[i].over) == 0) {
            return &directions[i];
        }
    }
    return nullptr;
}

static bool has_valid_rays(struct generator generator, double severity) {
    struct cases *cases = allocate(1, sizeof *cases);
    generator.severity = (struct severity_range){severity, severity};
    generator_fill(&generator, 1, BATCH, cases);
    bool are_valid = true;
    for (int row = 0; row < BATCH && are_valid; row++) {
        struct ray_case one = cases_get(cases, row);
        are_valid = !case_is_invalid(&one);
    }
    free(cases);
    return are_valid;
}

// A pinned scene may overflow at either end, and invalid rays would pass for right answers.
static struct severity_range usable_range(const struct generator *generator) {
    struct severity_range range = generator->severity;
    while (range.lo < range.hi && !has_valid_rays(*generator, range.hi)) {
        range.hi--;
    }
    while (range.lo < range.hi && !has_valid_rays(*generator, range.lo)) {
        range.lo++;
    }
    return range;
}

// By default a step is a whole number of octaves.
static void plan_steps(int asked, struct severity_range range, struct sweep *sweep) {
    double span = range.hi - range.lo;
    double width = asked != 0 ? span / asked : ceil(span / MOST_DEFAULT_STEPS);
    sweep->step_count = asked != 0 ? asked : (int)ceil(span / width);
    sweep->step = allocate((size_t)sweep->step_count, sizeof *sweep->step);
    for (int i = 0; i < sweep->step_count; i++) {
        sweep->step[i].severity =
            (struct edges){range.lo + i * width,
                           i + 1 < sweep->step_count ? range.lo + (i + 1) * width : range.hi};
    }
}

bool sweep_plan(const struct sweep_settings *settings, struct sweep *sweep) {
    const struct sweep_direction *direction = settings->direction;
    const struct generator *generator = &settings->generator;
    struct severity_range range = usable_range(generator);
    if (range.lo >= range.hi) {
        return false;
    }
    int r = shape_find_case_column(generator->shape, "r") - COLUMN_SHAPE;
    *sweep = (struct sweep){
        .over = direction->over,
        .severity = r >= 0 && direction->by_radius != nullptr ? direction->by_radius
                                                              : generator->family->severity,
        .is_two_sided = direction->family == FAMILY_scaled,
        // A percentile is known only to the edge of its bin.
        .tolerance = {settings->tolerance[MEASURE_WRONG],
                      ldexp(1, ilogb(settings->tolerance[MEASURE_P99_ULP]))},
    };
    if (r >= 0 && (generator->pinned >> r & 1) != 0) {
        sweep->length = direction->length;
        sweep->length_power = direction->length_power;
        sweep->size = fabs(generator->pin[r]);
    }
    plan_steps(settings->steps, range, sweep);
    return true;
}
