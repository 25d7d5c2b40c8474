#include "harness/cli/commands/sweep_options.h"

#include "harness/cli/choices.h"
#include "harness/cli/jobs.h"
#include "harness/cli/user_scene.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <stdlib.h>

constexpr int MAX_STEPS = 1000;

static const struct sweep_direction *read_direction(const char *over) {
    const struct sweep_direction *direction =
        sweep_direction_find(over != nullptr ? over : "distance");
    if (direction == nullptr) {
        fail(STATUS_BAD_INPUT,
             "--over: unknown name '%s'; expected one of distance, grazing, offset, altitude, "
             "scale, angle, squash, sliver",
             over);
    }
    return direction;
}

static void check_pin(const struct sweep_direction *direction, const struct ray_case *one,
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
    // A cone may come to a point at one end.
    bool is_one_end = one->shape->id == SHAPE_capped_cone;
    if (group.first >= COLUMN_SHAPE && group.count == 1 && !is_position && !is_one_end &&
        one->value[group.first] == 0) {
        fail(STATUS_BAD_INPUT, "%s=0 leaves a shape with no size to aim at", group.name);
    }
}

static void pin_scene(const struct sweep_direction *direction, const struct scene_words *words,
                      struct generator *generator) {
    const struct ray_case *one = &words->one;
    for (int column = 0; column < shape_case_columns(one->shape);) {
        struct column_group group = shape_group_at(one->shape, column);
        if ((words->given >> column & 1) != 0) {
            check_pin(direction, one, group);
        }
        column += group.count;
    }
    int ra = shape_find_case_column(one->shape, "ra");
    if (ra >= 0 && (words->given >> ra & 3) == 3 && one->value[ra] == 0 &&
        one->value[ra + 1] == 0) {
        fail(STATUS_BAD_INPUT, "ra=0 and rb=0 leave a shape with no size to aim at");
    }
    generator->t_min = one->value[COLUMN_T_MIN];
    generator->t_max = one->value[COLUMN_T_MAX];
    user_scene_pin(words, generator);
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
    tolerance[MEASURE_WRONG] = share != nullptr ? read_share(share) : SWEEP_DEFAULT_SHARE;
    double ulps = option_number(options, "ulps", SWEEP_DEFAULT_ULPS);
    if (ulps < 0.5) {
        fail(STATUS_BAD_INPUT,
             "--ulps: got '%s'; expected at least 0.5, which is correctly rounded",
             option_text(options, "ulps"));
    }
    tolerance[MEASURE_P99_ULP] = ulps;
}

struct sweep_settings sweep_options_read(const struct options *options) {
    const struct sweep_direction *direction = read_direction(option_text(options, "over"));
    const struct family *family = family_at(direction->family);
    struct scene_words words = scene_words_read(options);
    check_family_suits("--over", direction->over, family, 1U << words.one.shape->id);
    struct sweep_settings settings = {
        .direction = direction,
        .generator = chosen_generator(options, words.one.shape, words.one.precision, family),
        .rays = options->rays != 0 ? options->rays : DEFAULT_RAYS,
    };
    pin_scene(direction, &words, &settings.generator);
    read_tolerances(options, settings.tolerance);
    settings.steps = (int)option_count(options, "steps", 0, MAX_STEPS);
    return settings;
}
