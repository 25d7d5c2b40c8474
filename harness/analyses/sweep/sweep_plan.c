#include "harness/analyses/sweep/sweep_plan.h"

#include "harness/cli/choices.h"
#include "harness/cli/scene_words.h"
#include "harness/cli/user_scene.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <stdlib.h>

constexpr int MOST_DEFAULT_STEPS = 24;
constexpr int MAX_STEPS = 1000;

static const struct direction {
    const char *over;
    enum family_id family;
    int length_power;
    const char *length;
    const char *by_radius; // the severity's name, for a shape whose size is r
} directions[] = {
    {"distance", FAMILY_far, 1, "distance", "distance/radius"},
    {"grazing", FAMILY_grazing, -1, "gap", "radius/gap"},
    {"offset", FAMILY_offset, 1, "offset", "offset/radius"},
    {"altitude", FAMILY_planet, -1, "altitude", "radius/altitude"},
    {"scale", FAMILY_scaled, .length = nullptr},
    {"angle", FAMILY_parallel, .length = nullptr},
    {"squash", FAMILY_squashed, .length = nullptr},
};

static const struct direction *find_direction(const char *over) {
    for (int i = 0; i < COUNT_OF(directions); i++) {
        if (over == nullptr || strcmp(over, directions[i].over) == 0) {
            return &directions[i];
        }
    }
    fail(STATUS_BAD_INPUT,
         "--over: unknown name '%s'; expected one of distance, grazing, offset, altitude, scale, "
         "angle, squash",
         over);
}

static void check_pin(const struct direction *direction, const struct ray_case *one,
                      struct column_group group) {
    if (group.first < COLUMN_T_MIN) {
        fail(STATUS_BAD_INPUT, "%s=: a sweep makes its own rays, so only the shape can be pinned",
             group.name);
    }
    if (family_moves(family_at(direction->family), group.name)) {
        fail(STATUS_BAD_INPUT, "%s= cannot be pinned, since --over %s changes it", group.name,
             direction->over);
    }
    bool is_position = group.name[1] == '\0' && strchr("cpw", group.name[0]) != nullptr;
    if (group.first >= COLUMN_SHAPE && group.count == 1 && !is_position &&
        one->value[group.first] == 0) {
        fail(STATUS_BAD_INPUT, "%s=0 leaves a shape with no size to aim at", group.name);
    }
}

static void pin_scene(const struct direction *direction, const struct scene_words *words,
                      struct generator *generator) {
    const struct ray_case *one = &words->one;
    for (int column = 0; column < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, column);
        if ((words->given >> column & 1) != 0) {
            check_pin(direction, one, group);
        }
        column += group.count;
    }
    generator->t_min = one->value[COLUMN_T_MIN];
    generator->t_max = one->value[COLUMN_T_MAX];
    user_scene_pin(words, generator);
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
    if (range.lo >= range.hi) {
        fail(STATUS_BAD_INPUT,
             "no rays can be aimed at the pinned %s: it is degenerate, or too large for %s",
             generator->shape->name, precision_name(generator->precision));
    }
    return range;
}

// By default a step is a whole number of octaves.
static void plan_steps(const struct options *options, struct severity_range range,
                       struct sweep *sweep) {
    double span = range.hi - range.lo;
    uint64_t asked = option_count(options, "steps", 0, MAX_STEPS);
    double width = asked != 0 ? span / (double)asked : ceil(span / MOST_DEFAULT_STEPS);
    sweep->step_count = asked != 0 ? (int)asked : (int)ceil(span / width);
    sweep->step = allocate((size_t)sweep->step_count, sizeof *sweep->step);
    for (int i = 0; i < sweep->step_count; i++) {
        sweep->step[i].severity =
            (struct edges){range.lo + i * width,
                           i + 1 < sweep->step_count ? range.lo + (i + 1) * width : range.hi};
    }
}

static double read_share(const char *text) {
    size_t length = strlen(text);
    bool is_percent = length > 0 && text[length - 1] == '%';
    char *digits = string_format("%.*s", (int)length - is_percent, text);
    double share = (double)NAN;
    const char *fault = number_read(digits, PRECISION_F64, &share);
    free(digits);
    share /= is_percent ? 100 : 1;
    if (fault != nullptr || !(share >= 0 && share < 1)) {
        fail(STATUS_BAD_INPUT,
             "--tolerance: got '%s'; expected a share from 0 to below 1, such as 0.001 or 0.1%%",
             text);
    }
    return share;
}

static void read_tolerances(const struct options *options, double tolerance[MEASURES]) {
    const char *share = option_text(options, "tolerance");
    tolerance[MEASURE_WRONG] = share != nullptr ? read_share(share) : 0.001;
    double ulps = option_number(options, "ulps", 1024);
    if (ulps < 0.5) {
        fail(STATUS_BAD_INPUT,
             "--ulps: got '%s'; expected at least 0.5, which is correctly rounded",
             option_text(options, "ulps"));
    }
    // A percentile is known only to the edge of its bin.
    tolerance[MEASURE_P99_ULP] = ldexp(1, ilogb(ulps));
}

struct generator sweep_plan(const struct options *options, struct sweep *sweep) {
    const struct direction *direction = find_direction(option_text(options, "over"));
    const struct family *family = family_at(direction->family);
    struct scene_words words = scene_words_read(options);
    const struct shape *shape = words.one.shape;
    check_family_suits("--over", direction->over, family, 1U << shape->id);
    struct generator generator = chosen_generator(options, shape, words.one.precision, family);
    pin_scene(direction, &words, &generator);
    read_tolerances(options, sweep->tolerance);

    int r = shape_find_case_column(shape, "r");
    sweep->over = direction->over;
    sweep->severity =
        r >= 0 && direction->by_radius != nullptr ? direction->by_radius : family->severity;
    sweep->is_two_sided = family->id == FAMILY_scaled;
    if (r >= 0 && (words.given >> r & 1) != 0) {
        sweep->length = direction->length;
        sweep->length_power = direction->length_power;
        sweep->size = fabs(words.one.value[r]);
    }
    plan_steps(options, usable_range(&generator), sweep);
    return generator;
}
