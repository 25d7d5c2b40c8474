#include "harness/analyses/diagnose/diagnose.h"
#include "harness/analyses/diagnose/diagnosis_text.h"
#include "harness/cli/jobs.h"
#include "harness/cli/run_facts.h"
#include "reports/base/fail.h"
#include "reports/run/folder.h"

#include <stdio.h>

static int diagnose_kernels(const struct options *options) {
    struct run_settings settings = job_settings(options);
    struct folder *folder = folder_plan(options->out, options->force);
    struct run_plan plan = run_plan_of(&settings);
    struct text *table = folder_add_file(folder, "findings.csv");
    diagnosis_table_add_header(table);
    struct oracle_counts counts = {};
    int bugs = 0;
    for (int part = 0; part < plan.count; part++) {
        struct lineup *lineup = plan.part[part].lineup;
        for (int i = 0; i < lineup->count; i++) {
            struct diagnosis diagnosis = diagnose(&lineup->kernel[i], &settings, &counts);
            diagnosis_print(&diagnosis, &lineup->kernel[i]);
            fflush(stdout);
            diagnosis_table_add(table, &diagnosis, &lineup->kernel[i]);
            bugs += diagnosis_count(&diagnosis, KIND_BUG);
            diagnosis_free(&diagnosis);
        }
        lineup_free(lineup);
    }
    struct facts facts = run_facts(options, &counts);
    folder_commit(folder, &facts);
    printf("Wrote %s/findings.csv in %s s.\n", folder_path(folder), facts_get(&facts, "seconds"));
    facts_free(&facts);
    folder_free(folder);
    return bugs > 0 ? STATUS_CHECK_FAILED : STATUS_DONE;
}

const struct command diagnose_command = {
    .name = "diagnose",
    .summary = "find a kernel's bugs, conventions, limits and losses",
    .details =
        "Experiments on each kernel, and says what is wrong with it: the cause, the simplest\n"
        "ray that shows it, and what to do. A bug is wrong in an easy scene. A convention is\n"
        "right under another contract. A limit depends on the scene's scale or place. A loss\n"
        "is accuracy that the inputs held. The status is 1 if there is a bug. --shape and\n"
        "--precision each take a comma list, or all.\n\n"
        "  rayulp diagnose --kernel hit.glsl --call 'hit = hitSphere(o, d, c, r, t)'\n"
        "  rayulp diagnose --shape cylinder --kernel all",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_SEED | TAKES_OUT,
    .run = diagnose_kernels,
};
