#include "harness/cli/user_scene.h"

#include "reports/base/fail.h"

#include <float.h>
#include <math.h>

static bool is_given(const struct scene_words *words, int column) {
    return (words->given >> column & 1) != 0;
}

// Whether the numbers that are given make it so, whatever the others are. One filling might put a
// triangle's corners in line by chance, but not all three.
static bool is_invalid_as_given(const struct scene_words *words) {
    struct ray_case filled = words->one;
    int lo = filled.shape->corner_column;
    bool is_invalid = true;
    for (int power = 1; power <= 3; power++) {
        for (int column = 0; column < shape_case_columns(filled.shape); column++) {
            if (!is_given(words, column)) {
                bool is_corner = lo != NO_COLUMN && column >= lo;
                filled.value[column] =
                    is_corner ? copysign(DBL_MAX, column - (lo + 3)) : pow(column + 1, power);
            }
        }
        is_invalid &= case_is_invalid(&filled);
    }
    return is_invalid;
}

static const char *what_is_valid(const struct shape *shape) {
    return shape->corner_column != NO_COLUMN ? "a d that is not zero, and lo <= hi on each axis"
           : shape->point_count == 3 ? "a d that is not zero, and corners that are not in one line"
           : shape->point_count == 2 ? "a d that is not zero, and an a that is not b"
                                     : "and a d, n or u that is not zero";
}

struct scene_words user_scene_read(const struct options *options, unsigned allowed) {
    struct scene_words words = scene_words_read(options);
    for (int column = 0; column < COLUMN_SHAPE; column++) {
        if (is_given(&words, column) && (allowed >> column & 1) == 0) {
            fail(STATUS_BAD_INPUT, "%s= does not go with %s; see 'rayulp %s --help'",
                 shape_case_column(words.one.shape, column)->group, options->command->name,
                 options->command->name);
        }
    }
    if (is_invalid_as_given(&words)) {
        fail(STATUS_BAD_INPUT, "the scene is invalid; expected finite numbers, %s",
             what_is_valid(words.one.shape));
    }
    return words;
}

// Two families start from a pinned scene, and then make another of it.
static bool changes_group(enum family_id family, const char *group) {
    return family_moves(family_at(family), group) || family == FAMILY_scaled ||
           family == FAMILY_degenerate;
}

unsigned user_scene_families(const struct options *options, const struct scene_words *words,
                             unsigned families) {
    for (int column = COLUMN_SHAPE; column < MAX_COLUMNS; column++) {
        for (enum family_id id = 0; id < FAMILIES && is_given(words, column); id++) {
            const char *group = shape_case_column(words->one.shape, column)->group;
            if (!changes_group(id, group)) {
                continue;
            }
            if ((options->families >> id & 1) != 0 && !options->has_all_families) {
                fail(STATUS_BAD_INPUT, "%s= cannot be fixed, since --family %s changes it", group,
                     family_at(id)->name);
            }
            families &= ~(1U << id);
        }
    }
    return families;
}

void user_scene_pin(const struct scene_words *words, struct generator *generator) {
    generator->pinned = words->given >> COLUMN_SHAPE;
    memcpy(generator->pin, &words->one.value[COLUMN_SHAPE], sizeof generator->pin);
}

struct camera user_scene_camera(const struct scene_words *words, struct lens lens) {
    scene_words_need(words, COLUMN_SHAPE);
    lens.has_eye = (words->given & ORIGIN_COLUMNS) != 0;
    lens.has_direction = (words->given & DIRECTION_COLUMNS) != 0;
    return camera_frame(&words->one, lens);
}
