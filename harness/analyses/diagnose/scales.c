// Scales rays that the kernel gets right by powers of two, which changes no rounding. If an answer
// then goes wrong, the code holds an absolute constant, or it has overflowed.
#include "harness/analyses/diagnose/experiments.h"

#include <stdlib.h>

constexpr int RAYS = 2 * BATCH;
constexpr int FEWEST_TELLING = 3;

// Rays of about unit size, and a change that takes them up or down.
struct ladder {
    struct subject *subject;
    scene_change *change;
    const char *measure; // what the change multiplies
    double unit;         // that measure, before any change
    int start;           // the exponent at which the rays are right
    struct trial_list rays;
};

// Where the answers first go wrong, going up or down.
struct edge {
    int safe, onset;            // exponents
    struct trial_list failures; // none if they never do
};

// Also counts the right hits.
static struct trial_list failures_at(const struct ladder *ladder, int exponent, int *hits) {
    struct subject *subject = ladder->subject;
    struct trial_list changed =
        subject_ask_changed(subject, &ladder->rays, ladder->change, ldexp(1, exponent));
    struct trial_list failures =
        failures_among(subject, &changed, subject->habits.plain_reach, BATCH);
    FOR_EACH_TRIAL(trial, &changed) {
        *hits += is_right_hit(subject, trial);
    }
    trial_list_free(&changed);
    return failures;
}

// The rays that are right at this exponent.
static struct trial_list right_at(const struct ladder *ladder, const struct trial_list *rays,
                                  int exponent) {
    struct trial_list changed =
        subject_ask_changed(ladder->subject, rays, ladder->change, ldexp(1, exponent));
    struct trial_list right = {};
    for (int i = 0; i < rays->count; i++) {
        if (is_right(ladder->subject, &changed.at[i])) {
            trial_list_add(&right, &rays->at[i]);
        }
    }
    trial_list_free(&changed);
    return right;
}

// A wide epsilon harms some rays even at unit size, and then the climb must start elsewhere.
static void choose_start(struct ladder *ladder, const struct trial_list *ordinary) {
    ladder->rays = right_at(ladder, ordinary, 0);
    for (int exponent = -8; exponent <= 8 && ladder->subject->habits.bug_symptoms == 0;
         exponent += 16) {
        struct trial_list right = right_at(ladder, ordinary, exponent);
        if (right.count >= ladder->rays.count + FEWEST_TELLING) {
            trial_list_free(&ladder->rays);
            ladder->rays = right;
            ladder->start = exponent;
        } else {
            trial_list_free(&right);
        }
    }
}

static struct edge find_edge(const struct ladder *ladder, int sign) {
    int reach = 2 * format_of(ladder->subject->kernel->precision)->max_exponent / 3;
    struct edge edge = {.safe = ladder->start};
    for (int first_hits = -1; abs(edge.safe) < reach;) {
        edge.onset = edge.safe + sign * (abs(edge.safe) < 12 ? 1 : abs(edge.safe) / 6);
        int hits = 0;
        edge.failures = failures_at(ladder, edge.onset, &hits);
        if (edge.failures.count >= FEWEST_TELLING) {
            break;
        }
        trial_list_free(&edge.failures);
        first_hits = first_hits < 0 ? hits : first_hits;
        if (2 * hits < first_hits) { // a tolerance or a far plane has taken over
            break;
        }
        edge.safe = edge.onset;
    }
    return edge;
}

// A power of a length overflows and underflows about equally far out on each side, and an epsilon
// or a far plane has no such twin.
static bool is_limit(const struct subject *subject, const struct edge *edge,
                     const struct edge *opposite) {
    constexpr int SHORT_OF_ANY_OVERFLOW = 8;
    int own = abs(edge->onset);
    int other = abs(opposite->onset);
    bool has_twin = opposite->failures.count > 0 && own > SHORT_OF_ANY_OVERFLOW &&
                    3 * other > 2 * own && 2 * other < 3 * own;
    // A bug that mixes up lengths and their squares shows at the very next scale.
    bool is_bug = subject->habits.bug_symptoms != 0 && own <= 2;
    return own <= format_of(subject->kernel->precision)->max_exponent / 4 + 3 && !has_twin &&
           !is_bug;
}

static void tell_limit(struct diagnosis *diagnosis, const struct ladder *ladder,
                       const struct edge *edge) {
    bool is_small = edge->onset < edge->safe;
    char *cause =
        string_format("%s: it goes wrong once %s is about %.1g or %s",
                      is_small ? "has an absolute epsilon" : "depends on scale", ladder->measure,
                      ldexp(ladder->unit, edge->onset), is_small ? "less" : "more");
    char *advice =
        string_format("Easy rays were right at %.1g, and grazing ones need more room than that. To "
                      "lift the limit, "
                      "replace the constant by zero or by a multiple of the terms' own size.",
                      ldexp(ladder->unit, edge->safe));
    // A little further out, the fault is plain in simpler rays.
    struct trial_list plainer = failures_at(ladder, edge->onset + (is_small ? -3 : 3), &(int){});
    diagnosis_add(diagnosis, ladder->subject,
                  (struct claim){KIND_LIMIT, cause, advice,
                                 .failures = plainer.count > 0 ? &plainer : &edge->failures});
    ladder->subject->habits.has_limit = true;
    trial_list_free(&plainer);
    free(cause);
    free(advice);
}

static void climb(struct diagnosis *diagnosis, struct ladder ladder,
                  const struct trial_list *ordinary, const char *name) {
    choose_start(&ladder, ordinary);
    struct edge edges[] = {find_edge(&ladder, -1), find_edge(&ladder, 1)};
    // An epsilon on a product of lengths and directions shows on both ladders.
    bool is_told = ladder.subject->habits.has_limit;
    for (int side = 0; side < 2; side++) {
        if (!is_told && edges[side].failures.count > 0 &&
            is_limit(ladder.subject, &edges[side], &edges[1 - side])) {
            tell_limit(diagnosis, &ladder, &edges[side]);
        }
    }
    trial_list_free(&edges[0].failures);
    trial_list_free(&edges[1].failures);
    diagnosis_note_tried(diagnosis, "%s from %.1g to %.1g", name, ldexp(ladder.unit, edges[0].safe),
                         ldexp(ladder.unit, edges[1].safe));
    trial_list_free(&ladder.rays);
}

// Rays in scenes of about unit size, so that a factor is a size. Singular ones get a share of their
// own.
static struct trial_list ordinary_rays(const struct easy_rays *easy, double home) {
    struct trial_list kinds[2] = {};
    for (int i = 0; i < easy->plain.count; i++) {
        const struct trial *trial = easy_rays_at(easy, i, i / 2 + i);
        if (trial->state == TRIAL_ANSWERED && scene_extent(&trial->one) <= 8 * home &&
            fabs(scene_length(&trial->one, COLUMN_D) - 1.25) < 0.5) {
            trial_list_add(&kinds[trial_is_singular(trial)], trial);
        }
    }
    struct trial_list rays = trial_list_thinned(&kinds[0], RAYS);
    struct trial_list singular = trial_list_thinned(&kinds[1], RAYS);
    FOR_EACH_TRIAL(trial, &singular) {
        trial_list_add(&rays, trial);
    }
    trial_list_free(&singular);
    trial_list_free(&kinds[0]);
    trial_list_free(&kinds[1]);
    return rays;
}

void try_scales(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    const struct habits *habits = &subject->habits;
    struct trial_list ordinary = ordinary_rays(easy, habits->home);
    // A segment must grow with its scene, to go on reaching the shape.
    bool is_segment = habits->home < 1 && !habits->contract.needs_unit;
    climb(diagnosis,
          (struct ladder){subject, is_segment ? scene_scaled_with_direction : scene_scaled,
                          "the scene's size", .unit = habits->home},
          &ordinary, "scenes of sizes");
    if (!habits->contract.needs_unit) {
        climb(diagnosis,
              (struct ladder){subject, scene_stretched, "the direction's length", .unit = 1},
              &ordinary, "directions of lengths");
    }
    trial_list_free(&ordinary);
}
