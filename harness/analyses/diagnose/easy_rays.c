#include "harness/analyses/diagnose/easy_rays.h"

#include "harness/analyses/diagnose/scene.h"
#include "harness/analyses/diagnose/symptom.h"
#include "reference/memory.h"

#include <math.h>
#include <stdlib.h>

constexpr int FAMILY_RAYS = 1024;
// In log2. A family for some shapes only makes them nearly singular, and so stops sooner.
constexpr double MILD_SEVERITY = 7;
constexpr double MILD_SINGULARITY = 3;
constexpr double LONGEST_DIRECTION = 0x1p8;
constexpr double LEAST_SIZE = 0.25;
constexpr double LARGEST_EXTENT = 0x1p9;
constexpr double LEAST_NUMBER = 0x1p-60;

static struct severity_range mild_range(const struct subject *subject,
                                        const struct family *family) {
    struct severity_range whole =
        family_range(family, subject->kernel->shape, subject->kernel->precision);
    double most = family->needs != 0 ? MILD_SINGULARITY : MILD_SEVERITY;
    return (struct severity_range){fmax(whole.lo, -most), fmax(whole.lo, fmin(whole.hi, most))};
}

static bool is_moderate(const struct subject *subject, const struct ray_case *one) {
    double length = scene_length(one, COLUMN_D);
    bool is_it = length <= LONGEST_DIRECTION && length >= 1 / LONGEST_DIRECTION;
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        double x = fabs(one->value[column]);
        is_it &= x == 0 || x >= LEAST_NUMBER * subject->habits.home;
    }
    return is_it && !scene_has_negative_radius(one);
}

// On a tiny shape, an epsilon would pass for a bug.
static bool is_ordinary(double size, double extent) {
    return size >= LEAST_SIZE && extent <= LARGEST_EXTENT &&
           (extent == 0 || extent >= LEAST_SIZE / 4);
}

// A t before the crossings, between two of them, or after them.
static double draw_place(const struct trial *trial, double home, unsigned short state[3]) {
    const double *t = trial->crossings.t;
    int count = trial_crossing_count(trial);
    int gap = (int)(erand48(state) * (count + 1));
    double share = erand48(state);
    double step = fmax(scene_extent(&trial->one), home) / scene_length(&trial->one, COLUMN_D) *
                  (0.02 + share * share);
    double place = count == 0     ? step
                   : gap == 0     ? t[0] - step
                   : gap == count ? t[count - 1] + step
                                  : t[gap - 1] + (0.05 + 0.9 * share) * (t[gap] - t[gap - 1]);
    return precision_round(trial->one.precision, place);
}

static void add_bounded(struct easy_rays *easy, double home) {
    unsigned short state[3] = {4, 5, 6};
    FOR_EACH_TRIAL(plain, &easy->plain) {
        double first = draw_place(plain, home, state);
        double second = draw_place(plain, home, state);
        const double bounds[BOUNDINGS][2] = {
            [WITH_T_MIN] = {first, (double)INFINITY},
            [WITH_T_MAX] = {0, second != 0 ? fabs(second) : 1},
            [WITH_BOTH] = {fmin(first, second), fmax(first, second)},
        };
        for (enum bounding bounding = 0; bounding < BOUNDINGS; bounding++) {
            struct ray_case one = plain->one;
            memcpy(&one.value[COLUMN_T_MIN], bounds[bounding], sizeof bounds[bounding]);
            trial_list_add_case(&easy->bounded[bounding], one);
        }
    }
}

// Origins level with one of the shape's points along an axis, which makes some term exactly zero.
static void add_level_origins(const struct subject *subject, struct trial_list *all) {
    const struct family *aligned = family_at(FAMILY_aligned);
    const struct shape *shape = subject->kernel->shape;
    int first = all->count;
    subject_generate(subject, aligned, mild_range(subject, aligned),
                     (struct ray_range){1, FAMILY_RAYS}, all);
    for (int i = first; i < all->count; i++) {
        double *value = all->at[i].one.value;
        int point = COLUMN_SHAPE + i / 3 % 2 * 3;
        point =
            point < shape_case_columns(shape) && group_is_point(shape, shape_group_at(shape, point))
                ? point
                : COLUMN_SHAPE;
        bool has_point = group_is_point(shape, shape_group_at(shape, point));
        value[COLUMN_O + i % 3] = has_point ? value[point + i % 3] : 0;
    }
}

// Singular rays are few, so each is tried again from its crossing, and from beyond that.
static void add_singular_copies(struct subject *subject, struct trial_list *plain) {
    for (int i = 0, count = plain->count; i < count && plain->count < count + FAMILY_RAYS; i++) {
        struct trial trial = plain->at[i];
        if (trial_is_singular(&trial) && fabs(trial.crossings.t[0]) < 8 * subject->habits.home) {
            trial_list_add_case(plain, scene_advanced(trial.one, trial.crossings.t[0]));
            trial_list_add_case(
                plain, scene_advanced(trial.one, trial.crossings.t[0] + subject->habits.home));
        }
    }
    subject_solve(subject, plain);
}

struct easy_rays easy_rays_new(struct subject *subject) {
    struct trial_list all = {};
    for (enum family_id id = 0; id < FAMILIES; id++) {
        // Special cases take paths of their own, which few of the rays reach.
        bool is_special = id == FAMILY_degenerate || id == FAMILY_aligned;
        if ((subject_families(subject) >> id & 1) != 0 && id != FAMILY_scaled) {
            subject_generate(subject, family_at(id), mild_range(subject, family_at(id)),
                             (struct ray_range){1, (uint64_t)FAMILY_RAYS * (is_special ? 3 : 1)},
                             &all);
        }
    }
    add_level_origins(subject, &all);
    struct easy_rays easy = {};
    FOR_EACH_TRIAL(trial, &all) {
        if (case_is_invalid(&trial->one)) {
            trial_list_add(&easy.invalid, trial);
        } else if (is_moderate(subject, &trial->one)) {
            struct ray_case unscaled = scene_scaled(trial->one, 1 / subject->habits.home);
            double size = scene_size(&unscaled);
            if (size == 0 || is_ordinary(size, scene_extent(&unscaled))) {
                trial_list_add(size == 0 ? &easy.collapsed : &easy.plain, trial);
            }
        }
    }
    trial_list_free(&all);
    subject_solve(subject, &easy.plain);
    add_singular_copies(subject, &easy.plain);
    add_bounded(&easy, subject->habits.home);
    return easy;
}

void easy_rays_ask(struct subject *subject, struct easy_rays *easy) {
    subject_ask(subject, &easy->plain);
    for (enum bounding bounding = 0; bounding < BOUNDINGS; bounding++) {
        if (subject->habits.contract.bounds != BOUNDS_NONE) {
            subject_ask(subject, &easy->bounded[bounding]);
            continue;
        }
        FOR_EACH_TRIAL(trial, &easy->bounded[bounding]) { // they would be the plain ones again
            trial->state = TRIAL_UNASKED;
        }
    }
}

void easy_rays_free(struct easy_rays *easy) {
    trial_list_free(&easy->plain);
    for (enum bounding bounding = 0; bounding < BOUNDINGS; bounding++) {
        trial_list_free(&easy->bounded[bounding]);
    }
    trial_list_free(&easy->collapsed);
    trial_list_free(&easy->invalid);
}

const struct trial *easy_rays_at(const struct easy_rays *easy, int i, int turn) {
    const struct trial *bounded = &easy->bounded[turn / 2 % BOUNDINGS].at[i];
    return turn % 2 == 0 && bounded->state == TRIAL_ANSWERED ? bounded : &easy->plain.at[i];
}

struct trial_list easy_rays_right(const struct subject *subject, const struct easy_rays *easy,
                                  int most) {
    struct trial_list right = {};
    int stride = easy->plain.count / most / 4 * 2 + 1; // odd, to come to every kind of ray in turn
    for (int i = 0, turn = 0; i < easy->plain.count; i += stride, turn++) {
        const struct trial *trial = easy_rays_at(easy, i, turn);
        if (is_right(subject, trial)) {
            trial_list_add(&right, trial);
        }
    }
    struct trial_list few = trial_list_thinned(&right, most);
    trial_list_free(&right);
    return few;
}

// A kernel that misses everything at some scale would seem to have lost its false hits there.
static bool works_when_changed(struct subject *subject, const struct easy_rays *easy,
                               scene_change *change, double factor) {
    struct trial_list controls = easy_rays_right(subject, easy, BATCH);
    struct trial_list changed = subject_ask_changed(subject, &controls, change, factor);
    int wrong = 0;
    FOR_EACH_TRIAL(trial, &changed) {
        wrong += !is_right(subject, trial);
    }
    bool works = wrong <= controls.count / 16;
    trial_list_free(&changed);
    trial_list_free(&controls);
    return works;
}

static void mark_right(struct subject *subject, const struct trial_list *failures,
                       scene_change *change, double factor, double reach, bool *marks) {
    struct trial_list changed = {};
    for (int i = 0; i < failures->count; i++) {
        if (!marks[i]) {
            trial_list_add_case(&changed, change(failures->at[i].one, factor));
        }
    }
    subject_ask(subject, &changed);
    for (int i = 0, next = 0; next < changed.count; i++) {
        if (marks[i]) {
            continue;
        }
        const struct trial *trial = &changed.at[next++];
        // Rounding is the same at every scale, and so is a bug. A bound of the run's is not.
        bool is_same_question = trial_truth(trial, subject->habits.contract).hit ==
                                trial_truth(&failures->at[i], subject->habits.contract).hit;
        marks[i] = is_same_question && trial->state == TRIAL_ANSWERED &&
                   !is_cut_by_habit(subject, trial) &&
                   symptom_of(subject, trial, reach) == SYMPTOM_NONE;
    }
    trial_list_free(&changed);
}

bool *easy_rays_find_rescalable(struct subject *subject, struct easy_rays *easy,
                                const struct trial_list *failures, double reach) {
    static const int exponents[] = {20, -20, 12, -12, 8, -8, 4, -4};
    static scene_change *const changes[] = {scene_scaled, scene_scaled_with_direction,
                                            scene_stretched};
    static_assert(COUNT_OF(exponents) * COUNT_OF(changes) == RESCALINGS);
    bool *marks = allocate((size_t)failures->count + 1, sizeof *marks);
    int count = subject->habits.contract.needs_unit ? COUNT_OF(exponents) : RESCALINGS;
    for (int i = 0; i < count && failures->count > 0; i++) {
        scene_change *change = changes[i / COUNT_OF(exponents)];
        double factor = ldexp(1, exponents[i % COUNT_OF(exponents)]);
        if (easy->works[i] == 0) {
            easy->works[i] = works_when_changed(subject, easy, change, factor) ? 1 : -1;
        }
        if (easy->works[i] > 0) {
            mark_right(subject, failures, change, factor, reach, marks);
        }
    }
    return marks;
}
