// Scales rays that the kernel gets right by powers of two, which changes no rounding. If an answer
// then goes wrong, the code holds an absolute constant, or it has overflowed.
#include "harness/analyses/diagnose/experiments.h"

#include "reports/base/number.h"

#include <stdlib.h>

constexpr int RAYS = 2 * BATCH;
constexpr int FEWEST_TELLING = 3;

// Where the answers first go wrong, going up or down.
struct edge {
    int safe;  // the last exponent at which they were right
    int onset; // 0 if they never go wrong
    struct trial_list failures;
};

static struct trial_list failures_at(struct subject *subject, const struct trial_list *right,
                                     scene_change *change, int exponent) {
    struct trial_list changed = subject_ask_changed(subject, right, change, ldexp(1, exponent));
    struct trial_list failures =
        failures_among(subject, &changed, subject->habits.plain_reach, BATCH);
    trial_list_free(&changed);
    return failures;
}

static struct edge find_edge(struct subject *subject, const struct trial_list *right,
                             scene_change *change, int sign) {
    int reach = 2 * format_of(subject->kernel->precision)->max_exponent / 3;
    struct edge edge = {};
    for (int n = 1; n <= reach && edge.onset == 0; n += n < 12 ? 1 : n / 6) {
        edge.failures = failures_at(subject, right, change, sign * n);
        *(edge.failures.count >= FEWEST_TELLING ? &edge.onset : &edge.safe) = sign * n;
        if (edge.onset == 0) {
            trial_list_free(&edge.failures);
        }
    }
    return edge;
}

// A power of a length overflows and underflows about equally far out on each side, and an epsilon
// or a far plane has no such twin.
static bool is_limit(const struct subject *subject, const struct edge *edge,
                     const struct edge *opposite) {
    constexpr int SHORT_OF_ANY_OVERFLOW = 11;
    int own = abs(edge->onset);
    int other = abs(opposite->onset);
    bool has_twin = own > SHORT_OF_ANY_OVERFLOW && 3 * other > 2 * own && 2 * other < 3 * own;
    return own != 0 && own <= format_of(subject->kernel->precision)->max_exponent / 4 + 3 &&
           !has_twin;
}

static void tell_limit(struct diagnosis *diagnosis, struct subject *subject,
                       const struct trial_list *right, scene_change *change,
                       const struct edge *edge) {
    bool is_small = edge->onset < 0;
    bool is_scene = change == scene_scaled;
    double unit = is_scene ? subject->habits.home : 1;
    const char *what = is_scene ? "the scene's size" : "the direction's length";
    char *cause = string_format("%s: it goes wrong once %s is %s about %.1g",
                                is_small ? "has an absolute epsilon" : "depends on scale", what,
                                is_small ? "below" : "above", ldexp(unit, edge->onset));
    char *advice =
        string_format("Keep %s at %.1g or %s, and further from that for grazing rays. Or find the "
                      "constant, and compare with zero or with a multiple of the terms' own size.",
                      what, ldexp(unit, edge->safe), is_small ? "more" : "less");
    // A little further out, the fault is plain in simpler rays.
    struct trial_list plainer =
        failures_at(subject, right, change, edge->onset + (is_small ? -3 : 3));
    diagnosis_add(diagnosis, subject,
                  (struct claim){KIND_LIMIT, cause, advice,
                                 .failures = plainer.count > 0 ? &plainer : &edge->failures});
    subject->habits.has_limit = true;
    trial_list_free(&plainer);
    free(cause);
    free(advice);
}

static void try_change(struct diagnosis *diagnosis, struct subject *subject,
                       const struct trial_list *right, scene_change *change, const char *name) {
    struct edge edges[] = {find_edge(subject, right, change, -1),
                           find_edge(subject, right, change, 1)};
    // An epsilon on a product of lengths and directions shows under both changes.
    bool is_told = subject->habits.has_limit;
    for (int side = 0; side < 2; side++) {
        // A bug that mixes up lengths and their squares shows at the very next scale.
        bool is_bug = subject->habits.bug_symptoms != 0 && abs(edges[side].onset) <= 2;
        if (!is_told && !is_bug && is_limit(subject, &edges[side], &edges[1 - side])) {
            tell_limit(diagnosis, subject, right, change, &edges[side]);
        }
    }
    double unit = change == scene_scaled ? subject->habits.home : 1;
    diagnosis_note_tried(diagnosis, "%s from %.1g to %.1g", name, ldexp(unit, edges[0].safe),
                         ldexp(unit, edges[1].safe));
    trial_list_free(&edges[0].failures);
    trial_list_free(&edges[1].failures);
}

void try_scales(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *easy) {
    // Only scenes of about unit size, so that the factor is the size.
    struct trial_list all = easy_rays_right(subject, easy, 4 * RAYS);
    struct trial_list ordinary = {};
    FOR_EACH_TRIAL(trial, &all) {
        if (scene_extent(&trial->one) <= 8 * subject->habits.home &&
            scene_has_unit(&trial->one, COLUMN_D)) {
            trial_list_add(&ordinary, trial);
        }
    }
    struct trial_list right = trial_list_thinned(&ordinary, RAYS);
    try_change(diagnosis, subject, &right, scene_scaled, "scenes of sizes");
    if (!subject->habits.contract.needs_unit) {
        try_change(diagnosis, subject, &right, scene_stretched, "directions of lengths");
    }
    trial_list_free(&right);
    trial_list_free(&ordinary);
    trial_list_free(&all);
}
