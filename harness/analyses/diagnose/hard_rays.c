// Walks each family from its mild end to its hard one, and finds where the kernel's answers stop
// being those of any scene within rounding of the one that it was given.
#include "harness/analyses/diagnose/experiments.h"

#include "reports/analyses/digits.h"
#include "reports/base/number.h"

#include <stdlib.h>

constexpr int STEP_RAYS = 2 * BATCH;
constexpr int MOST_STEPS = 24;
// A loss must harm this share of some step's rays. It starts where the second share is harmed.
constexpr double TELLING_SHARE = 0.02;
constexpr double ONSET_SHARE = 0.001;

// How a family's severity s reads: "loses accuracy", `before`, s or 1 / s, and `after`.
struct wording {
    const char *before, *after;
    bool is_inverse;
};

static const struct wording wordings[FAMILIES] = {
    [FAMILY_far] = {"beyond ", " %s from the shape", false},
    [FAMILY_grazing] = {"within ", " %s of the outline", true},
    [FAMILY_inside] = {"when the origin is less than ", " %s under the surface", true},
    [FAMILY_planet] = {"when the origin is less than ", " %s above the surface", true},
    [FAMILY_offset] = {"when the scene is moved more than ", " %s from the world's origin", false},
    [FAMILY_sliver] = {"when a triangle is more than ", " times as long as it is wide", false},
    [FAMILY_parallel] = {"within ", " radians of parallel to a face, side, axis or asymptote",
                         true},
};

static void add_range(struct text *out, const struct subject *subject, const struct family *family,
                      double severity) {
    const struct wording *wording = &wordings[family->id];
    double x = digits_round(PRECISION_F64, exp2(wording->is_inverse ? -severity : severity), 2);
    if (wording->before == nullptr) {
        text_add_format(out, "on `%s` rays whose %s is above %s", family->name, family->severity,
                        number_exact(x).text);
        return;
    }
    const char *mark = strstr(wording->after, "%s");
    bool has_radius = shape_find_case_column(subject->kernel->shape, "r") >= 0;
    text_add_format(out, "%s%s", wording->before, number_exact(x).text);
    if (mark != nullptr) {
        text_add_format(out, " %s%s", has_radius ? "radii" : "sizes", mark + 2);
    } else {
        text_add(out, wording->after);
    }
}

// Those that a bug or a limit accounts for are left out.
static struct trial_list harmed_rays(struct subject *subject, struct easy_rays *easy,
                                     const struct family *family, struct severity_range severity,
                                     int count, double reach) {
    struct trial_list rays = {};
    subject_generate(subject, family, severity, (struct ray_range){1, (uint64_t)count}, &rays);
    subject_ask(subject, &rays);
    struct trial_list harmed = {};
    FOR_EACH_TRIAL(trial, &rays) {
        enum symptom symptom =
            harmed.count < BATCH ? symptom_of(subject, trial, reach) : SYMPTOM_NONE;
        if (symptom != SYMPTOM_NONE && (subject->habits.bug_symptoms >> symptom & 1) == 0) {
            trial_list_add(&harmed, trial);
        }
    }
    trial_list_free(&rays);
    if (subject->habits.has_limit) {
        bool *is_rescalable = easy_rays_find_rescalable(subject, easy, &harmed, reach);
        trial_list_remove(&harmed, is_rescalable);
        free(is_rescalable);
    }
    return harmed;
}

// Goes back from a step that is harmed, with more rays and less excused, now that the loss is
// certain.
static double find_onset(struct subject *subject, struct easy_rays *easy,
                         const struct family *family, double lo, double severity) {
    constexpr int RAYS = 4 * STEP_RAYS;
    constexpr int MOST_STEPS_BACK = 16;
    double step = precision_is_wide(subject->kernel->precision) ? 1 : 0.5;
    bool is_harmed = true;
    for (int i = 0; i < MOST_STEPS_BACK && is_harmed && severity > lo; i++) {
        struct severity_range below = {fmax(lo, severity - step), severity};
        struct trial_list harmed =
            harmed_rays(subject, easy, family, below, RAYS, rounding_reach_of(subject) / 4);
        is_harmed = harmed.count >= ONSET_SHARE * RAYS;
        severity = is_harmed ? below.lo : severity;
        trial_list_free(&harmed);
    }
    return severity;
}

static void tell_loss(struct diagnosis *diagnosis, struct subject *subject,
                      const struct family *family, const struct trial_list *harmed, double onset,
                      bool is_everywhere) {
    struct text cause = {};
    text_add(&cause, "loses accuracy ");
    if (family->id == FAMILY_typical) {
        text_add(&cause, "even in typical scenes");
    } else if (is_everywhere) {
        text_add_format(&cause, "on `%s` rays (%s)", family->name, family->summary);
    } else {
        add_range(&cause, subject, family, onset);
    }
    if (family->id == FAMILY_far && !shape_is_flat(subject->kernel->shape)) {
        text_add(&cause, ", as when a discriminant cancels");
    }
    bool is_moved = family->id == FAMILY_offset;
    diagnosis_add(
        diagnosis, subject,
        (struct claim){is_moved ? KIND_LIMIT : KIND_LOSS, cause.bytes,
                       is_moved ? "Move the ray into the shape's own space first."
                                : "The inputs hold a better answer, so the formula is at fault.",
                       .failures = harmed, .reach = rounding_reach_of(subject)});
    text_free(&cause);
}

// Returns whether it found a loss.
static bool try_family(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy,
                       const struct family *family) {
    struct severity_range whole =
        family_range(family, subject->kernel->shape, subject->kernel->precision);
    int steps = (int)fmin(MOST_STEPS, ceil(whole.hi - whole.lo));
    double width = (whole.hi - whole.lo) / steps;
    bool is_found = false;
    for (int i = 0; i < steps && !is_found; i++) {
        struct severity_range step = {whole.lo + i * width, whole.lo + (i + 1) * width};
        struct trial_list harmed =
            harmed_rays(subject, easy, family, step, STEP_RAYS, rounding_reach_of(subject));
        is_found = harmed.count >= TELLING_SHARE * STEP_RAYS;
        if (is_found) {
            double onset = find_onset(subject, easy, family, whole.lo, step.lo);
            tell_loss(diagnosis, subject, family, &harmed, onset, onset <= whole.lo);
        }
        trial_list_free(&harmed);
    }
    return is_found;
}

void try_hard_rays(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    // These vary only the bounds or the scale, or are no harder at one end than at the other.
    constexpr unsigned LEFT_OUT = 1U << FAMILY_scaled | 1U << FAMILY_segment |
                                  1U << FAMILY_aligned | 1U << FAMILY_behind | 1U << FAMILY_t_min |
                                  1U << FAMILY_t_max;
    // A loss in typical scenes is in every other too, and so is a t in the wrong place.
    if ((subject->habits.bug_symptoms >> SYMPTOM_WRONG_T & 1) != 0 ||
        try_family(diagnosis, subject, easy, family_at(FAMILY_typical))) {
        return;
    }
    struct text names = {};
    for (enum family_id id = FAMILY_typical + 1; id < FAMILIES; id++) {
        const struct family *family = family_at(id);
        if (((subject_families(subject) & ~LEFT_OUT) >> id & 1) != 0 &&
            family->severity != nullptr) {
            try_family(diagnosis, subject, easy, family);
            text_add_format(&names, "%s%s", names.length > 0 ? ", " : "", family->name);
        }
    }
    diagnosis_note_tried(diagnosis, "and hard rays (%s)", text_string(&names));
    text_free(&names);
}
