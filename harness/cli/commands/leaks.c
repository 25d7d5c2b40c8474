#include "harness/analyses/leaks/leaks_text.h"
#include "harness/cli/choices.h"
#include "harness/cli/run_facts.h"
#include "harness/rays/meshes/mesh_file.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/base/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int DEFAULT_MESH_RAYS = 200'000;

// What one precision needs.
struct leak_plan {
    struct pool *pool;
    struct mesh *mesh[BUILT_IN_MESHES];
};

static void add_mesh(struct leak_plan *plan, struct leak_survey *survey, const char *name,
                     struct mesh *mesh, uint64_t seed) {
    if (mesh->shared_edge_count == 0) {
        fail(STATUS_BAD_INPUT,
             "--mesh %s: no edge is shared by exactly two triangles with an area, so there is "
             "nothing to aim at; corners are shared when their positions are equal",
             name);
    }
    plan->mesh[survey->count] = mesh;
    survey->mesh[survey->count++] =
        (struct surveyed_mesh){.name = name, .aiming = {mesh, seed, 0, (double)INFINITY}};
}

// Returns false if no kernel has this precision.
static bool plan_precision(const struct options *options, enum precision precision,
                           struct leak_plan *plan, struct leak_survey *survey) {
    struct lineup *lineup = lineup_new(&options->kernels, shape_at(SHAPE_triangle), precision);
    if (lineup->count == 0) {
        lineup_free(lineup);
        return false;
    }
    plan->pool = pool_new(&options->engine, lineup);
    survey->lineup = lineup;
    const char *wanted = option_text(options, "mesh");
    for (int i = 0; i < BUILT_IN_MESHES; i++) {
        const struct built_in_mesh *built_in = &built_in_meshes[i];
        if (wanted == nullptr || strcmp(wanted, built_in->name) == 0) {
            add_mesh(plan, survey, built_in->name, built_in->make(precision), options->seed);
        }
    }
    if (survey->count == 0) {
        add_mesh(plan, survey, wanted, mesh_read(wanted, precision), options->seed);
    }
    return true;
}

// Returns whether any kernel leaked. With no ray that counts, any kernel would look watertight.
static bool survey_meshes(struct pool *pool, struct leak_survey *survey, uint64_t rays) {
    progress_start(rays * (uint64_t)survey->count);
    for (int i = 0; i < survey->count; i++) {
        survey->mesh[i].results = leaks_find(pool, &survey->mesh[i].aiming, rays);
    }
    progress_finish();
    const uint64_t *passages = survey->mesh->results->rays;
    enum passage commonest = PASSAGE_CLEAN;
    for (enum passage passage = 0; passage < PASSAGES; passage++) {
        commonest = passages[passage] > passages[commonest] ? passage : commonest;
    }
    bool has_leak = false;
    for (int k = 0; k < survey->lineup->count; k++) {
        struct leak_counts counts = leak_survey_counts(survey, k, AIMS);
        if (counts.rays == 0) {
            fail(STATUS_BAD_INPUT, "no ray counts for %s: on %s, %s of %s %s",
                 survey->lineup->kernel[k].name, survey->mesh->name,
                 count_grouped(passages[commonest]).text, count_grouped(rays).text,
                 commonest != PASSAGE_CLEAN ? passage_words(commonest)
                                            : "met a face that its contract culls");
        }
        has_leak |= counts.leaks > 0;
    }
    return has_leak;
}

static bool survey_all(const struct options *options, struct folder *folder,
                       const struct leak_plan *plans, struct leak_survey *surveys, int count) {
    uint64_t rays = options->rays != 0 ? options->rays : DEFAULT_MESH_RAYS;
    bool has_leak = false;
    struct oracle_counts counts = {};
    for (int i = 0; i < count; i++) {
        const struct pool *pool = plans[i].pool;
        has_leak |= survey_meshes(plans[i].pool, &surveys[i], rays);
        leak_summary_print(&surveys[i]);
        for (int thread = 0; thread < pool->settings.threads; thread++) {
            if (pool->pipeline[thread] != nullptr) {
                oracle_counts_add(&counts, pipeline_counts(pool->pipeline[thread]));
            }
        }
    }
    leak_tables_add(folder, surveys, count);
    struct facts facts = run_facts(options, &counts);
    facts_set(&facts, "rays", "%" PRIu64, rays);
    folder_commit(folder, &facts);
    printf("Wrote %s/leaks.csv in %s s.\n", folder_path(folder), facts_get(&facts, "seconds"));
    facts_free(&facts);
    folder_free(folder);
    return has_leak;
}

static int leaks(const struct options *options) {
    if ((options->shapes & ~(1U << SHAPE_triangle)) != 0) {
        fail(STATUS_BAD_INPUT, "--shape: leaks is for triangles only");
    }
    uint64_t shown = option_count(options, "show", 0, MAX_RAYS);
    if (shown != 0 && (option_text(options, "mesh") == nullptr || options->out != nullptr)) {
        fail(STATUS_BAD_INPUT, "--show needs the --mesh that the ray belongs to, and no --out");
    }
    unsigned precisions = shown != 0 ? 1U << chosen_precision(options) : chosen_precisions(options);
    struct folder *folder = shown != 0 ? nullptr : folder_plan(options->out, options->force);
    kernel_choice_check(&options->kernels, 1U << SHAPE_triangle, precisions);
    struct leak_plan plans[PRECISIONS] = {};
    struct leak_survey surveys[PRECISIONS] = {};
    int count = 0;
    for (enum precision precision = 0; precision < PRECISIONS; precision++) {
        count += (precisions >> precision & 1) != 0 &&
                 plan_precision(options, precision, &plans[count], &surveys[count]);
    }
    bool has_leak = shown != 0 ? leak_show(plans->pool, &surveys->mesh->aiming, shown)
                               : survey_all(options, folder, plans, surveys, count);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < surveys[i].count; j++) {
            free(surveys[i].mesh[j].results);
            mesh_free(plans[i].mesh[j]);
        }
        pool_free(plans[i].pool, nullptr);
    }
    return has_leak && option_text(options, "strict") != nullptr ? STATUS_CHECK_FAILED
                                                                 : STATUS_DONE;
}

const struct command leaks_command = {
    .name = "leaks",
    .summary = "count the rays that slip between a mesh's triangles",
    .details = "Aims rays at shared edges and vertices, and asks each triangle kernel about every\n"
               "triangle that rounding could move the ray onto. A leak hits none of them, and a\n"
               "double hits more than one. Only rays that truly pass through the surface count.\n"
               "--rays is for each mesh (default 200,000), and the shape is always triangle.\n\n"
               "  rayulp leaks --kernel all\n"
               "  rayulp leaks --mesh bunny.ply --kernel hit.c --cflags -march=native --strict",
    .shared = TAKES_SHAPE | TAKES_PRECISION | TAKES_ENGINE | TAKES_RAYS | TAKES_SEED | TAKES_OUT,
    .own = {{"mesh", "FILE",
             "an OBJ, PLY, STL, glTF or other file that Assimp reads; or sphere, slivers, far or "
             "grid (default: those four)"},
            {"strict", nullptr, "give status 1 if any ray leaks"},
            {"show", "N", "show ray N of the --mesh on each triangle near it, and write nothing"}},
    .run = leaks,
};
