// Finds a t at which the kernel stops seeing a crossing, whatever the ray: a tolerance around
// t_min, or a far plane. Overflow, and an epsilon on anything but t, stop each ray at a t of its
// own.
#include "harness/analyses/diagnose/experiments.h"

#include "reference/memory.h"
#include "reports/analyses/digits.h"
#include "reports/base/number.h"

#include <stdlib.h>

constexpr int RAYS = 32;
constexpr int BISECTIONS = 14;
constexpr double SHARPNESS = 0.01;
// Beyond these a threshold cuts into ordinary scenes, as no one means it to.
constexpr double WIDEST_TOLERANCE = 0.125;
constexpr double NEAREST_FAR_PLANE = 0.98;

// Each ray starts before its first crossing, and meets it squarely.
struct gauge {
    struct subject *subject;
    struct trial_list rays;
    struct trial_list placed;
};

// With its first crossing at t. The scene shrinks too if t would be lost in its rounding.
static struct ray_case with_crossing_at(const struct trial *ray, double t) {
    double own = ray->crossings.t[0];
    double scale =
        t > own ? t / own : fmin(1, ldexp(1, ilogb(t) + precision_bits(ray->one.precision) - 12));
    struct ray_case one = scene_advanced(scene_scaled(ray->one, scale), own * scale - t);
    one.value[COLUMN_T_MIN] = 0;
    one.value[COLUMN_T_MAX] = (double)INFINITY;
    return one;
}

static bool is_seen(const struct gauge *gauge, int ray) {
    const struct trial *trial = &gauge->placed.at[ray];
    double t = trial->crossings.t[0];
    return trial->state == TRIAL_ANSWERED && trial->answer.hit &&
           (gauge->subject->habits.contract.judges_only_hit
                ? t > 0 || trial_crossing_count(trial) == 1
                : fabs(trial->answer.t - t) < fabs(t) / 4);
}

static void place_each(struct gauge *gauge, const double t[RAYS]) {
    gauge->placed.count = 0;
    for (int ray = 0; ray < gauge->rays.count; ray++) {
        trial_list_add_case(&gauge->placed, with_crossing_at(&gauge->rays.at[ray], t[ray]));
    }
    subject_ask(gauge->subject, &gauge->placed);
}

static bool most_see(struct gauge *gauge, double t) {
    double each[RAYS];
    for (int ray = 0; ray < RAYS; ray++) {
        each[ray] = t;
    }
    place_each(gauge, each);
    int seen = 0;
    for (int ray = 0; ray < gauge->rays.count; ray++) {
        seen += is_seen(gauge, ray);
    }
    return 2 * seen > gauge->rays.count;
}

static double shortest_near(double x, double share) {
    int digits = 1;
    while (fabs(digits_round(PRECISION_F64, x, digits) - x) > share * fabs(x)) {
        digits++;
    }
    return digits_round(PRECISION_F64, x, digits);
}

// Between a t that is seen and one that is not. NaN unless most rays agree on it.
static double bisect(struct gauge *gauge, double seen, double unseen) {
    double t[RAYS];
    double step = sqrt(unseen / seen);
    for (int ray = 0; ray < RAYS; ray++) {
        t[ray] = seen * step;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        place_each(gauge, t);
        step = sqrt(step);
        for (int ray = 0; ray < gauge->rays.count; ray++) {
            t[ray] *= is_seen(gauge, ray) ? step : 1 / step;
        }
    }
    for (int ray = 0; ray < gauge->rays.count; ray++) {
        int agreeing = 0;
        double sum = 0;
        for (int other = 0; other < gauge->rays.count; other++) {
            bool agrees = fabs(t[other] / t[ray] - 1) < SHARPNESS;
            agreeing += agrees;
            sum += agrees ? t[other] : 0;
        }
        bool is_at_end =
            fabs(t[ray] / seen - 1) < SHARPNESS || fabs(t[ray] / unseen - 1) < SHARPNESS;
        if (agreeing > 0.85 * gauge->rays.count && !is_at_end) {
            return shortest_near(sum / agreeing, SHARPNESS / 4);
        }
    }
    return (double)NAN;
}

// Walks from a t that is seen, by a factor at a time. NaN if it finds no threshold.
static double threshold_from(struct gauge *gauge, double t, double factor) {
    int reach = format_of(gauge->subject->kernel->precision)->max_exponent / 2;
    while (abs(ilogb(t)) < reach && abs(ilogb(t)) < 128) {
        if (!most_see(gauge, t * factor)) {
            double margin = pow(factor, 0.125);
            return bisect(gauge, t / margin, t * factor * margin);
        }
        t *= factor;
    }
    return (double)NAN;
}

// A t that is seen; NaN if none is.
static double find_start(struct gauge *gauge) {
    const double *bound = gauge->subject->bounds;
    const double starts[] = {3, 0.3, 30, bound[1] / 3, bound[0] * 3};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        if (isnormal(starts[i]) && starts[i] > 0 && most_see(gauge, starts[i])) {
            return starts[i];
        }
    }
    return (double)NAN;
}

static int by_falling_margin(const void *x, const void *y) {
    double first = fabs(((const struct trial *)x)->crossings.margin);
    double second = fabs(((const struct trial *)y)->crossings.margin);
    return (first < second) - (first > second);
}

static struct trial_list square_hits(struct subject *subject) {
    struct trial_list all = {};
    subject_generate(subject, family_at(FAMILY_typical), (struct severity_range){1, 3},
                     (struct ray_range){1, 2 * BATCH}, &all);
    subject_solve(subject, &all);
    struct trial_list hits = {};
    FOR_EACH_TRIAL(trial, &all) {
        if (trial->crossings.t[0] > 0.5 && trial->crossings.t[0] < 16 &&
            !isnan(trial->crossings.margin)) {
            trial_list_add(&hits, trial);
        }
    }
    trial_list_free(&all);
    if (hits.count > RAYS) {
        qsort(hits.at, (size_t)hits.count, sizeof *hits.at, by_falling_margin);
        hits.count = RAYS;
    }
    return hits;
}

// Flat shapes are met from either side, and a kernel may cull one.
static void face_the_kernel(struct gauge *gauge) {
    FOR_EACH_TRIAL(ray, &gauge->rays) {
        if (trial_crossing_count(ray) == 1 && shape_is_flat(ray->one.shape)) {
            struct ray_case turned = scene_advanced(ray->one, 2 * ray->crossings.t[0]);
            for (int axis = 0; axis < 3; axis++) {
                turned.value[COLUMN_D + axis] *= -1;
            }
            struct trial both[] = {{.one = with_crossing_at(ray, 0.3)}, {.one = turned}};
            subject_ask(gauge->subject, &(struct trial_list){2, 2, both});
            *ray = both[0].answer.hit ? *ray : both[1];
        }
    }
}

static void add_finding(struct diagnosis *diagnosis, struct gauge *gauge, struct claim claim,
                        double t) {
    most_see(gauge, t);
    struct trial_list failures = {};
    for (int ray = 0; ray < gauge->rays.count; ray++) {
        if (is_seen(gauge, ray) !=
            (t > gauge->subject->bounds[0] && t < gauge->subject->bounds[1])) {
            trial_list_add(&failures, &gauge->placed.at[ray]);
        }
    }
    if (failures.count > 0) {
        claim.failures = &failures;
        claim.keeps_t = true;
        claim.reach = rounding_reach_of(gauge->subject);
        diagnosis_add(diagnosis, gauge->subject, claim);
    }
    trial_list_free(&failures);
}

static bool is_close(double x, double y) {
    return fabs(x / y - 1) < 2 * SHARPNESS;
}

// Whether the kernel counts its tolerance from t_min, and not from zero.
static bool follows_t_min(struct gauge *gauge, double tolerance) {
    struct subject *subject = gauge->subject;
    double own = subject->bounds[0];
    subject->bounds[0] = precision_round(subject->kernel->precision, own + 4 * fabs(tolerance));
    bool is_seen_between = most_see(gauge, subject->bounds[0] + tolerance / 2);
    bool is_seen_before = most_see(gauge, own + 2 * fabs(tolerance));
    subject->bounds[0] = own;
    return contract_takes_bound(subject->habits.contract, 0) && !is_seen_before &&
           is_seen_between == (tolerance < 0);
}

static void tell_tolerance(struct diagnosis *diagnosis, struct gauge *gauge, double least) {
    struct subject *subject = gauge->subject;
    double tolerance = least - subject->bounds[0];
    bool is_added = follows_t_min(gauge, tolerance);
    struct number_text size =
        number_exact(shortest_near(fabs(is_added ? tolerance : least), SHARPNESS / 4));
    char *cause = string_format(
        tolerance > 0 ? "passes over hits less than %s %s" : "accepts hits up to %s %s", size.text,
        tolerance > 0 ? (is_added ? "beyond t_min" : "from the origin")
                      : (is_added ? "before t_min" : "behind the origin"));
    char *declare = string_format("--t-min=%s", number_exact(least).text);
    add_finding(
        diagnosis, gauge,
        (struct claim){KIND_CONVENTION, cause,
                       is_added ? "This epsilon is added to t_min, so the kernel acts as "
                                  "if every t_min were that much off. No contract says so."
                                : "This epsilon is absolute, so it suits scenes of one scale only.",
                       .declare = is_added ? nullptr : declare},
        subject->bounds[0] + tolerance / 2);
    if (!is_added) {
        text_add_format(&diagnosis->declare, " %s", declare);
    }
    subject->habits.tolerance = fmax(fabs(tolerance), fabs(least));
    subject->habits.needs_positive_t_min = !is_added;
    free(cause);
    free(declare);
}

static void tell_far_plane(struct diagnosis *diagnosis, struct gauge *gauge, double far) {
    if (is_close(far, 1)) {
        add_finding(diagnosis, gauge,
                    (struct claim){KIND_CONVENTION, "takes the ray for a segment from o to o + d",
                                   .declare = "--t-max=1"},
                    2);
        text_add(&diagnosis->declare, " --t-max=1");
    } else {
        char *cause =
            string_format("has a hard-coded far plane: it misses all that lies beyond t = %s",
                          number_exact(far).text);
        add_finding(
            diagnosis, gauge,
            (struct claim){KIND_LIMIT, cause,
                           .advice = "Keep the scene within that, or compare with t_max instead."},
            fmin(2 * far, (far + gauge->subject->bounds[1]) / 2));
        free(cause);
    }
    gauge->subject->habits.far_plane = far;
}

// The scale at which easy scenes lie well within the bounds and the far plane.
static double home_of(const struct subject *subject) {
    double end = fmin(subject->habits.far_plane, subject->bounds[1]);
    double home = end > 0 && end < 16 ? ldexp(1, ilogb(end / 16)) : 1;
    return subject->bounds[0] > home ? ldexp(1, ilogb(subject->bounds[0])) : home;
}

void try_thresholds(struct diagnosis *diagnosis, struct subject *subject) {
    constexpr double STEP = 4;
    constexpr double JUST_BEHIND = -0x1p-30;
    struct gauge gauge = {subject, square_hits(subject), {}};
    face_the_kernel(&gauge);
    double start = find_start(&gauge);
    double t_min = subject->bounds[0];
    if (!isnan(start)) {
        double least = threshold_from(&gauge, start, 1 / STEP);
        if (isnan(least) && most_see(&gauge, JUST_BEHIND)) {
            least = threshold_from(&gauge, JUST_BEHIND, STEP);
        }
        if (fabs(least - t_min) <= WIDEST_TOLERANCE && !is_close(least, t_min)) {
            tell_tolerance(diagnosis, &gauge, least);
        }
        double far = threshold_from(&gauge, start, STEP);
        if (far >= NEAREST_FAR_PLANE && far < subject->bounds[1] &&
            !is_close(far, subject->bounds[1])) {
            tell_far_plane(diagnosis, &gauge, far);
        }
    }
    // A small t_min that was given may stand for such a tolerance, which has only a few digits.
    if (subject->habits.tolerance == 0 && fabs(t_min) <= WIDEST_TOLERANCE) {
        subject->habits.tolerance = t_min;
    }
    subject->habits.home = home_of(subject);
    trial_list_free(&gauge.rays);
    trial_list_free(&gauge.placed);
}
