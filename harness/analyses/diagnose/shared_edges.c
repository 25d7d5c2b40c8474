// Whether rays slip between triangles, which no single triangle can show.
#include "harness/analyses/diagnose/cure.h"
#include "harness/analyses/diagnose/experiments.h"
#include "harness/analyses/leaks/meeting.h"
#include "harness/rays/meshes/built_in.h"
#include "reports/base/number.h"

#include <stdlib.h>

constexpr int ROUNDS = 32;
constexpr int ROUND_RAYS = 1024;
// Triangles of an easy size, so that no threshold on their area is mistaken for a leak.
constexpr int SPHERE_CELLS = 4;
constexpr double SPHERE_RADIUS = 3;

struct slips {
    uint64_t rays[AIMS], leaks[AIMS];
    struct trial_list missed; // for the first leaks, the triangle that the ray truly meets
};

struct asked_ray {
    enum aim aim;
    unsigned facing;
    int first, end; // among the trials
};

static void count_ray(struct slips *slips, const struct aiming *aiming, struct contract contract,
                      struct asked_ray ray, const struct trial *trials) {
    struct meeting meeting = {};
    for (int i = ray.first; i < ray.end; i++) {
        meeting.is_withheld |= trials[i].state != TRIAL_ANSWERED;
        meeting_add(&meeting, (uint32_t)i, &trials[i].crossings,
                    answer_stops_ray(trials[i].answer, contract, aiming));
    }
    enum meeting_outcome outcome = meeting_outcome(&meeting, ray.facing, contract);
    slips->rays[ray.aim] += outcome != MEETING_UNCOUNTED;
    slips->leaks[ray.aim] += outcome == MEETING_LEAK;
    if (outcome == MEETING_LEAK && slips->missed.count < BATCH) {
        trial_list_add(&slips->missed, &trials[meeting.triangle]);
    }
}

static struct slips find_slips(struct subject *subject, const struct aiming *aiming) {
    struct slips slips = {};
    struct patch *patch = patch_new(aiming->mesh);
    struct trial_list trials = {};
    for (uint64_t round = 0; round < ROUNDS && subject->patience > 0; round++) {
        struct asked_ray asked[ROUND_RAYS];
        trials.count = 0;
        for (uint64_t i = 0; i < ROUND_RAYS; i++) {
            struct aimed_ray ray = aim_ray(aiming, round * ROUND_RAYS + i + 1);
            patch_find(patch, aiming, &ray);
            int first = trials.count;
            for (int j = 0; j < patch->count && patch->passage == PASSAGE_CLEAN; j++) {
                trial_list_add_case(&trials, aimed_case(aiming, &ray, patch->triangle[j]));
            }
            asked[i] = (struct asked_ray){ray.aim, patch->facing, first, trials.count};
        }
        subject_ask(subject, &trials);
        for (int i = 0; i < ROUND_RAYS; i++) {
            count_ray(&slips, aiming, subject->habits.contract, asked[i], trials.at);
        }
    }
    trial_list_free(&trials);
    free(patch);
    return slips;
}

static bool is_sealed_by(const struct subject *subject, const struct formula *formula,
                         const struct aiming *aiming) {
    const struct kernel kernel = cure_as_kernel(subject, formula);
    struct subject *other = subject_new(&kernel, subject->settings);
    struct slips slips = find_slips(other, aiming);
    bool is_sealed = slips.missed.count == 0;
    trial_list_free(&slips.missed);
    subject_free(other, nullptr);
    return is_sealed;
}

static void tell_leaks(struct diagnosis *diagnosis, struct subject *subject,
                       const struct aiming *aiming, const struct slips *slips) {
    struct text cause = {};
    text_add(&cause, "leaks between triangles:");
    const char *lead = "";
    for (enum aim aim = 0; aim < AIMS; aim++) {
        if (slips->leaks[aim] > 0) {
            text_add_format(&cause, "%s %s of the rays at a shared %s", lead,
                            share_brief(slips->leaks[aim], slips->rays[aim]).text, aim_name(aim));
            lead = " and";
        }
    }
    text_add(&cause, " hit none of them");
    const struct kernel *kernel = subject->kernel;
    const struct formula *watertight = formula_find(
        formula_table(kernel->precision, subject->settings->engine->pipeline.vector_set),
        kernel->shape, "watertight");
    bool is_cured = watertight != nullptr && is_sealed_by(subject, watertight, aiming);
    char *advice = string_format(
        "A mesh will show pinholes; 'rayulp leaks' counts them on yours.%s",
        is_cured ? " The built-in `watertight` leaks none of these rays. It needs a compiler that "
                   "does not contract into FMAs."
                 : "");
    diagnosis_add(diagnosis, subject,
                  (struct claim){KIND_LOSS, cause.bytes, advice, .failures = &slips->missed,
                                 .keeps_ray = true, .cure = is_cured ? watertight->name : ""});
    free(advice);
    text_free(&cause);
}

void try_shared_edges(struct diagnosis *diagnosis, struct subject *subject, struct easy_rays *) {
    const struct habits *habits = &subject->habits;
    if (subject->kernel->shape->id != SHAPE_triangle || habits->bug_symptoms != 0) {
        return;
    }
    struct mesh *mesh = mesh_sphere(subject->kernel->precision, SPHERE_CELLS, (struct point){},
                                    SPHERE_RADIUS * habits->home);
    enum precision precision = mesh->precision;
    struct aiming aiming = {
        mesh, subject->settings->seed,
        precision_round(precision, subject->bounds[0] + habits->tolerance),
        precision_round(precision, fmin(subject->bounds[1], habits->far_plane))};
    struct slips slips = find_slips(subject, &aiming);
    if (slips.missed.count > 0) {
        tell_leaks(diagnosis, subject, &aiming, &slips);
    }
    if (slips.rays[AIM_EDGE] > 0) {
        diagnosis_note_tried(diagnosis, "rays at shared edges and vertices");
    }
    trial_list_free(&slips.missed);
    mesh_free(mesh);
}
