#include "harness/analyses/diagnose/circumstance.h"

#include "harness/analyses/diagnose/scene.h"
#include "reference/memory.h"

#include <math.h>

// Of two that tell as much, the earlier is named.
enum circumstance {
    T_MIN_IS_NEGATIVE,
    T_MIN_IS_BETWEEN,
    T_MAX_IS_BETWEEN,
    T_MIN_IS_POSITIVE,
    T_MAX_IS_FINITE,
    IS_TOUCH,
    IS_AT_CENTRE,
    IS_ON_SURFACE,
    HAS_ONE_CROSSING,
    IS_INSIDE,
    IS_OUTSIDE,
    IS_ABREAST,
    HAS_NEGATIVE_ZERO,
    HAS_NO_CROSSING,
    IS_MIDDLE_BEHIND,
    IS_MIDDLE_AHEAD,
    IS_MIDDLE_PAST_T_MAX,
    MEETS_BACK_FIRST,
    MEETS_FRONT_FIRST,
    D_IS_ZERO, // one for each axis
    HAS_ZERO = D_IS_ZERO + 3,
    D_IS_NEGATIVE, // likewise
    D_IS_POSITIVE = D_IS_NEGATIVE + 3,
    IS_NOT_UNIT = D_IS_POSITIVE + 3,
    CIRCUMSTANCES,
};

static const char *const words[] = {
    "t_min is negative",
    "t_min lies between the two crossings",
    "t_max lies between the two crossings",
    "t_min is positive",
    "t_max is finite",
    "the ray only touches the shape",
    "the origin is at the centre",
    "the origin is exactly on the surface",
    "the line crosses the shape only once",
    "the origin is inside",
    "the origin is outside",
    "the two crossings are equally far behind and ahead",
    "a component of d is -0",
    "the line does not meet the shape",
    "the ray heads away from the shape's middle",
    "the ray heads toward the shape's middle",
    "the shape's middle lies beyond t_max",
    "the line meets the back face",
    "the line meets the front face",
    "d.x is zero",
    "d.y is zero",
    "d.z is zero",
    "a component of d is zero",
    "d.x is negative",
    "d.y is negative",
    "d.z is negative",
    "d.x is positive",
    "d.y is positive",
    "d.z is positive",
    "d is not of unit length",
};
static_assert(COUNT_OF(words) == CIRCUMSTANCES);

static uint64_t bit(int circumstance, bool holds) {
    return (uint64_t)holds << circumstance;
}

uint64_t special_circumstances(void) {
    return bit(IS_TOUCH, true) | bit(IS_ON_SURFACE, true) | bit(HAS_ONE_CROSSING, true);
}

static uint64_t circumstances_of_ray(const struct ray_case *one) {
    const double *value = one->value;
    int centre = one->shape->centre_column;
    bool is_at_centre = centre != NO_COLUMN;
    uint64_t found = bit(T_MIN_IS_NEGATIVE, value[COLUMN_T_MIN] < 0) |
                     bit(T_MIN_IS_POSITIVE, value[COLUMN_T_MIN] > 0) |
                     bit(T_MAX_IS_FINITE, isfinite(value[COLUMN_T_MAX])) |
                     bit(IS_NOT_UNIT, !scene_has_unit(one, COLUMN_D));
    for (int axis = 0; axis < 3; axis++) {
        double d = value[COLUMN_D + axis];
        is_at_centre &= value[COLUMN_O + axis] == value[centre + axis];
        found |= bit(HAS_NEGATIVE_ZERO, d == 0 && signbit(d)) | bit(HAS_ZERO, d == 0) |
                 bit(D_IS_ZERO + axis, d == 0) | bit(D_IS_NEGATIVE + axis, d < 0) |
                 bit(D_IS_POSITIVE + axis, d > 0);
    }
    return found | bit(IS_AT_CENTRE, is_at_centre);
}

uint64_t circumstances_of(const struct trial *trial) {
    const double *bound = &trial->one.value[COLUMN_T_MIN];
    const double *t = trial->crossings.t; // NaN where there is none
    uint64_t flags = trial->crossings.flags;
    int count = trial_crossing_count(trial);
    bool is_inside = (flags & LINE_STARTS_INSIDE) != 0;
    for (int i = 0; i < MAX_CROSSINGS && t[i] < 0; i++) {
        is_inside = crossing_has(flags, i, CROSSING_LEADS_INSIDE);
    }
    bool is_on_surface = trial_has_crossing(trial, CROSSING_IS_ZERO);
    bool is_touch = trial_has_crossing(trial, CROSSING_IS_TOUCH);
    bool is_flat = shape_is_flat(trial->one.shape);
    double middle = (t[0] + t[1]) / 2;
    return circumstances_of_ray(&trial->one) |
           bit(T_MIN_IS_BETWEEN, bound[0] != 0 && t[0] < bound[0] && bound[0] < t[1]) |
           bit(T_MAX_IS_BETWEEN, t[0] < bound[1] && bound[1] < t[1]) | bit(IS_TOUCH, is_touch) |
           bit(IS_ON_SURFACE, is_on_surface) |
           bit(HAS_ONE_CROSSING, count == 1 && !is_flat && !is_touch) |
           bit(IS_INSIDE, is_inside && !is_flat) | bit(IS_OUTSIDE, !is_inside && !is_flat) |
           bit(IS_ABREAST, middle == 0) | bit(HAS_NO_CROSSING, count == 0) |
           bit(IS_MIDDLE_BEHIND, middle <= 0) | bit(IS_MIDDLE_AHEAD, middle >= 0) |
           bit(IS_MIDDLE_PAST_T_MAX, middle >= bound[1]) |
           bit(MEETS_BACK_FIRST, is_flat && crossing_has(flags, 0, CROSSING_FACES_BACK)) |
           bit(MEETS_FRONT_FIRST, is_flat && crossing_has(flags, 0, CROSSING_FACES_FRONT));
}

// Among the trials that have all of `given`, how many have each circumstance, and last how many
// there are.
static void count_each(const struct trial_list *trials, uint64_t given,
                       int count[CIRCUMSTANCES + 1]) {
    FOR_EACH_TRIAL(trial, trials) {
        uint64_t found = circumstances_of(trial) | bit(CIRCUMSTANCES, true);
        for (int i = 0; i <= CIRCUMSTANCES && (found & given) == given; i++) {
            count[i] += (int)(found >> i & 1);
        }
    }
}

uint64_t circumstances_that_tell(const struct trial_list *failures,
                                 const struct trial_list *passes) {
    constexpr double NEARLY_ALL = 0.98;
    constexpr double BY_CHANCE = 1e-3;
    int failed[CIRCUMSTANCES + 1] = {};
    count_each(failures, 0, failed);
    uint64_t chosen = 0;
    for (int round = 0; round < 2; round++) {
        int passed[CIRCUMSTANCES + 1] = {};
        count_each(passes, chosen, passed);
        uint64_t best = 0;
        // It must rule out a good share of the passes, and they must be more than a few strays.
        double fewest = 0.75 * passed[CIRCUMSTANCES] - 0.05 * failures->count;
        for (int i = 0; i < CIRCUMSTANCES; i++) {
            double share = (double)passed[i] / passed[CIRCUMSTANCES];
            if (failed[i] >= NEARLY_ALL * failures->count && passed[i] < fewest &&
                pow(share, failures->count) < BY_CHANCE) {
                best = bit(i, true);
                fewest = 0.8 * passed[i];
            }
        }
        chosen |= best;
    }
    return chosen;
}

void circumstances_add_words(struct text *out, uint64_t circumstances) {
    for (const char *joint = " when "; circumstances != 0; joint = " and ") {
        text_add_format(out, "%s%s", joint, words[__builtin_ctzll(circumstances)]);
        circumstances &= circumstances - 1;
    }
}
