#include "harness/analyses/bounce/bounce_summary.h"
#include "harness/analyses/bounce/bouncing.h"
#include "harness/cli/choices.h"
#include "harness/cli/run_facts.h"
#include "harness/cli/user_scene.h"
#include "harness/engine/batch_job.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/base/progress.h"
#include "reports/run/folder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int DEFAULT_FIRST_RAYS = 50000;

// Fills in the camera, if the words give an eye.
static struct bouncing plan_bouncing(const struct options *options, struct camera *camera) {
    struct scene_words words = user_scene_read(options, ORIGIN_COLUMNS);
    bool has_eye = (words.given & ORIGIN_COLUMNS) != 0;
    bool has_distance = option_text(options, "distance") != nullptr;
    if (has_eye + has_distance + (options->families != 0) > 1) {
        fail(STATUS_BAD_INPUT, "o=, --distance and --family each choose the rays; give only one");
    }
    const struct shape *shape = words.one.shape;
    struct bouncing bouncing = {
        .generator = chosen_generator(options, shape, words.one.precision,
                                      chosen_family(options, shape, family_at(FAMILY_typical))),
        .rays = options->rays != 0 ? options->rays : DEFAULT_FIRST_RAYS,
        .ior = option_within(options, "ior", 1, 0.1, 10),
    };
    if (family_sets_bounds(bouncing.generator.family)) {
        fail(STATUS_BAD_INPUT, "--family %s sets its own bounds, which a bounce cannot keep",
             bouncing.generator.family->name);
    }
    user_scene_families(options, &words, options->families);
    user_scene_pin(&words, &bouncing.generator);
    if (has_distance) {
        double severity = log2(option_within(options, "distance", 0, 2, 1e15));
        bouncing.generator.family = family_at(FAMILY_far);
        bouncing.generator.severity = (struct severity_range){severity, severity};
    }
    if (has_eye) {
        *camera = user_scene_camera(&words, (struct lens){});
        bouncing.camera = camera;
    }
    return bouncing;
}

static const char *family_of(const struct bouncing *bouncing) {
    return bouncing->camera != nullptr ? "camera" : bouncing->generator.family->name;
}

static void print_heading(const struct options *options, const struct bouncing *bouncing) {
    printf("%s, %s: %s %s rays", bouncing->generator.shape->name,
           precision_name(bouncing->generator.precision), count_grouped(bouncing->rays).text,
           family_of(bouncing));
    if (option_text(options, "distance") != nullptr) {
        printf(" from distance/size %s", option_text(options, "distance"));
    }
    puts(", each hit reflected and transmitted\n");
}

static int bounce(const struct options *options) {
    struct camera camera;
    struct bouncing bouncing = plan_bouncing(options, &camera);
    struct folder *folder = folder_plan(options->out, options->force);
    struct lineup *lineup =
        lineup_of_all(&options->kernels, bouncing.generator.shape, bouncing.generator.precision);
    struct text *table = folder_add_file(folder, "bounce.csv");
    bounce_table_add_header(table);
    print_heading(options, &bouncing);
    struct text advice = {};
    struct oracle_counts counts = {};
    for (int i = 0; i < lineup->count; i++) {
        if (lineup->kernel[i].contract.judges_only_hit) {
            text_add_format(&advice, "%s: under answer=hit it has no hit point to bounce from.\n",
                            lineup->kernel[i].name);
            kernel_release(&lineup->kernel[i]);
            continue;
        }
        struct pool *pool = pool_for_one(&options->engine, lineup, i);
        progress_start(bouncing.rays);
        struct trials *trials = bouncing_run(pool, &bouncing);
        progress_finish();
        bounce_table_add(table, pool->lineup->kernel, family_of(&bouncing), trials);
        bounce_summary_print(pool->lineup->kernel->name, trials, &advice);
        free(trials);
        pool_free(pool, &counts);
    }
    struct facts facts = run_facts(options, &counts);
    facts_set(&facts, "rays", "%" PRIu64, bouncing.rays);
    folder_commit(folder, &facts);
    printf("A cure also skips any other surface within its step, and more rays may need a larger "
           "one.\nWrote %s/bounce.csv in %s s.\n\n%s",
           folder_path(folder), facts_get(&facts, "seconds"), text_string(&advice));
    text_free(&advice);
    facts_free(&facts);
    free(lineup);
    folder_free(folder);
    return STATUS_DONE;
}

const struct command bounce_command = {
    .name = "bounce",
    .operands = "[NAME=VALUE...]",
    .summary = "find the epsilon that stops self-intersection, and its cost",
    .details = "Spawns a reflected and a transmitted ray from each of a kernel's own hit points.\n"
               "It counts self-hits and real hits lost, for a range of t_min and of offsets along\n"
               "the normal. The first rays (default 50,000) come from --family (default typical),\n"
               "from a --distance, or from an eye at o=. Words such as r=1 fix part of the shape;\n"
               "with o=, give all of it.\n\n"
               "  rayulp bounce --distance 1000 c=0,0,0 r=1\n"
               "  rayulp bounce --kernel gems o=0,0,0 c=3,2,50 r=1",
    .shared = TAKES_SHAPE | TAKES_PRECISION | TAKES_ENGINE | TAKES_FAMILY | TAKES_RAYS |
              TAKES_SEED | TAKES_OUT,
    .own = {{"distance", "D", "send the rays from all sides, from D times the shape's size"},
            {"ior", "N", "the index of refraction inside (default 1: rays go straight on)"}},
    .run = bounce,
};
