// Tries the kernel's answers to easy rays under other contracts.
#include "harness/analyses/diagnose/experiments.h"

#include "reference/memory.h"

#include <stdlib.h>

constexpr double NEARLY_ALL = 0.9;
constexpr int FEWEST_TELLING = 16;

// A kernel in half precision, or with an approximate square root, is a little off on most rays. It
// needs a longer reach to tell bugs from its own rounding.
static void allow_for_coarse_answers(struct subject *subject, const struct trial_list *typical) {
    constexpr int FEWEST_BITS = 8;
    constexpr double ROOM = 64;
    struct habits *habits = &subject->habits;
    for (int bits = 17; bits >= FEWEST_BITS; bits--) {
        double error = ldexp(1, -bits);
        int hits = 0;
        int within = 0;
        FOR_EACH_TRIAL(trial, typical) {
            if (trial->answer.hit) {
                hits++;
                within += habits->contract.judges_only_hit ||
                          trial_crossing_at(trial, trial->answer.t,
                                            error * scene_extent_in_t(&trial->one)) >= 0;
            }
        }
        if (4 * within >= 3 * hits) {
            habits->plain_reach = fmin(ROOM * error, 0x1p-5);
            return;
        }
    }
}

void try_answers(struct diagnosis *diagnosis, struct subject *subject) {
    struct trial_list typical = {};
    subject_generate(subject, family_at(FAMILY_typical), (struct severity_range){1, 3},
                     (struct ray_range){1, BATCH}, &typical);
    subject_ask(subject, &typical);
    struct contract other = subject->habits.contract;
    other.judges_only_hit = true;
    struct trial_list hits = {};
    bool is_t_unset = true;
    FOR_EACH_TRIAL(trial, &typical) {
        if (trial->answer.hit && agrees_under(trial, other, 0)) {
            trial_list_add(&hits, trial);
            is_t_unset &= trial->answer.t == hits.at[0].answer.t;
        }
    }
    if (is_t_unset && hits.count >= FEWEST_TELLING && !subject->habits.contract.judges_only_hit) {
        diagnosis_adopt(diagnosis, subject,
                        (struct claim){.cause = "says only whether there is a hit, and gives no t",
                                       .failures = &hits},
                        other);
    }
    allow_for_coarse_answers(subject, &typical);
    trial_list_free(&hits);
    trial_list_free(&typical);
}

// The rays that are right under the other contract alone, if that is nearly all on which the two
// differ. Misses prove nothing: from inside, a kernel that never hits is one for front faces.
static struct trial_list support_for(const struct subject *subject, const struct trial_list *rays,
                                     struct contract other) {
    double reach = subject->habits.plain_reach;
    struct trial_list support = {};
    int differing = 0;
    int hits = 0;
    int right_hits = 0;
    FOR_EACH_TRIAL(trial, rays) {
        struct answer own = trial_truth(trial, subject->habits.contract);
        struct answer theirs = trial_truth(trial, other);
        double close = t_tolerance(trial, 0, reach);
        if (trial->state != TRIAL_ANSWERED || is_cut_by_habit(subject, trial) ||
            trial_crossing_at(trial, trial->one.value[COLUMN_T_MIN], close) >= 0 ||
            trial_crossing_at(trial, trial->one.value[COLUMN_T_MAX], close) >= 0) {
            continue;
        }
        hits += theirs.hit;
        right_hits += theirs.hit && trial->answer.hit;
        if (own.hit != theirs.hit ||
            (own.hit && !other.judges_only_hit && fabs(own.t - theirs.t) > 2 * close)) {
            differing++;
            if (agrees_under(trial, other, reach) && !is_right(subject, trial)) {
                trial_list_add(&support, trial);
            }
        }
    }
    if (support.count < NEARLY_ALL * differing || 2 * right_hits <= hits) {
        trial_list_free(&support);
    }
    return support;
}

void try_faces(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    static const char *const causes[FACES_KINDS] = {
        "hits both faces, and takes the shape as hollow", "hits front faces only",
        "hits back faces only", "takes the shape as solid: from inside, it hits at t_min"};
    struct contract best = subject->habits.contract;
    struct trial_list best_support = {};
    // Where only hit or miss is judged, a solid differs only on a segment that lies inside it.
    struct trial_list rays = trial_list_thinned(&easy->plain, easy->plain.count);
    FOR_EACH_TRIAL(trial, &easy->bounded[WITH_T_MAX]) {
        if (best.judges_only_hit && contract_takes_bound(best, 1)) {
            trial_list_add(&rays, trial);
        }
    }
    for (enum faces faces = 0; faces < FACES_KINDS; faces++) {
        // To take only the far side of a round shape is no usual contract, but the far root first.
        if (faces == FACES_BACK && !shape_is_flat(subject->kernel->shape)) {
            continue;
        }
        struct contract other = subject->habits.contract;
        other.faces = faces;
        struct trial_list support = support_for(subject, &rays, other);
        if (support.count > best_support.count) {
            trial_list_free(&best_support);
            best_support = support;
            best = other;
        } else {
            trial_list_free(&support);
        }
    }
    if (best_support.count >= FEWEST_TELLING) {
        diagnosis_adopt(diagnosis, subject,
                        (struct claim){.cause = causes[best.faces], .failures = &best_support},
                        best);
    }
    trial_list_free(&best_support);
    trial_list_free(&rays);
}

static bool is_same_answer(const struct subject *subject, struct answer x, struct answer y) {
    return x.hit == y.hit && (!x.hit || subject->habits.contract.judges_only_hit || x.t == y.t ||
                              (isnan(x.t) && isnan(y.t)));
}

// Adds the rays that this bound makes wrong, if no answer depends on it. Returns whether it did.
static bool add_if_ignored(struct subject *subject, const struct easy_rays *easy,
                           enum bounding bounding, struct trial_list *failures) {
    int before = failures->count;
    for (int i = 0; i < easy->plain.count; i++) {
        const struct trial *plain = &easy->plain.at[i];
        const struct trial *bounded = &easy->bounded[bounding].at[i];
        if (plain->state != TRIAL_ANSWERED || bounded->state != TRIAL_ANSWERED) {
            continue;
        }
        if (!is_same_answer(subject, plain->answer, bounded->answer)) {
            failures->count = before;
            break;
        }
        if (is_right_hit(subject, plain) && !is_right(subject, bounded)) {
            trial_list_add(failures, bounded);
        }
    }
    return failures->count > before;
}

void try_bounds(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    static const char *const causes[] = {[BOUNDS_MAX] = "takes no account of t_min",
                                         [BOUNDS_MIN] = "takes no account of t_max",
                                         [BOUNDS_NONE] = "takes no account of t_min or t_max"};
    struct trial_list failures = {};
    unsigned ignored = 0;
    for (int end = 0; end < 2; end++) {
        ignored |=
            (unsigned)(contract_takes_bound(subject->habits.contract, end) &&
                       add_if_ignored(subject, easy, end == 0 ? WITH_T_MIN : WITH_T_MAX, &failures))
            << end;
    }
    if (ignored != 0) {
        struct contract other = subject->habits.contract;
        other.bounds = (enum taken_bounds)(other.bounds | ignored);
        diagnosis_adopt(diagnosis, subject,
                        (struct claim){.cause = causes[ignored], .failures = &failures}, other);
    }
    trial_list_free(&failures);
}

// The rays that go wrong when a unit vector is made a little longer or shorter; none unless there
// are `fewest`. If the kernel dies, that ray alone.
static struct trial_list broken_by(struct subject *subject, const struct trial_list *right,
                                   scene_change *stretch, int fewest) {
    static const double factors[] = {2, 0.5, 4, 0.25};
    struct trial_list stretched = {};
    for (int i = 0; i < right->count; i++) {
        trial_list_add_case(&stretched, stretch(right->at[i].one, factors[i % COUNT_OF(factors)]));
    }
    const struct trial *dead = subject_probe(subject, &stretched);
    struct trial_list failures = {};
    if (dead != nullptr) {
        trial_list_add(&failures, dead);
    }
    for (int i = 0; i < right->count && dead == nullptr && failures.count < 4 * BATCH; i++) {
        if (symptom_of(subject, &stretched.at[i], 8 * subject->habits.plain_reach) !=
            SYMPTOM_NONE) {
            trial_list_add(&failures, &stretched.at[i]);
        }
    }
    if (dead == nullptr && failures.count < fewest) {
        trial_list_free(&failures);
    }
    trial_list_free(&stretched);
    return failures;
}

static char *unit_cause(const struct subject *subject, const struct trial_list *failures,
                        const char *name) {
    return failures->at[0].state == TRIAL_DIED
               ? string_format("needs %s to have unit length, and %s when it did not", name,
                               subject->last_death)
               : string_format("takes %s to have unit length", name);
}

// Until now, the kernel has been given unit vectors only.
void try_lengths(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    const struct shape *shape = subject->kernel->shape;
    struct trial_list right = easy_rays_right(subject, easy, 16 * BATCH);
    struct contract unit = subject->habits.contract;
    subject->habits.contract.needs_unit = subject->kernel->contract.needs_unit;
    struct trial_list failures = broken_by(subject, &right, scene_stretched, FEWEST_TELLING);
    if (failures.count > 0) {
        char *cause = unit_cause(subject, &failures, "the direction");
        diagnosis_adopt(diagnosis, subject, (struct claim){.cause = cause, .failures = &failures},
                        unit);
        free(cause);
    }
    trial_list_free(&failures);

    subject->habits.needs_unit_axis = false;
    if (shape->axis_column != NO_COLUMN) {
        // A longer axis may make another shape, on which a bug strikes other rays.
        failures = broken_by(subject, &right, scene_axis_stretched, right.count / 32);
    }
    if (failures.count > 0) {
        char *cause =
            unit_cause(subject, &failures, shape_case_column(shape, shape->axis_column)->group);
        diagnosis_add(diagnosis, subject,
                      (struct claim){KIND_CONVENTION, cause,
                                     "Normalise it before the call. No contract says this.",
                                     .failures = &failures});
        subject->habits.needs_unit_axis = true;
        free(cause);
    }
    trial_list_free(&failures);
    trial_list_free(&right);
}
