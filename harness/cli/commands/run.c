#include "harness/cli/jobs.h"
#include "harness/cli/run_facts.h"
#include "harness/kernels/users/user_kernel.h"
#include "reports/base/fail.h"
#include "reports/run/tables.h"
#include "reports/stored/contracts.h"
#include "reports/terminal/summary.h"

#include <inttypes.h>
#include <stdio.h>

static void print_devices(const struct facts *facts) {
    for (const struct fact *fact = facts->fact; fact < facts->fact + facts->count; fact++) {
        if (strncmp(fact->key, DEVICE_FACT, strlen(DEVICE_FACT)) == 0) {
            printf("%s ran on %s.\n", fact->key + strlen(DEVICE_FACT), fact->value);
        }
    }
}

static int run(const struct options *options) {
    const char *input = option_text(options, "input");
    if (input != nullptr &&
        (options->families != 0 || options->rays != 0 || options->is_seed_named)) {
        fail(STATUS_BAD_INPUT,
             "--input gives the rays, so --family, --rays and --seed cannot go with it");
    }
    if (input != nullptr && options->operand_count > 0) {
        fail(STATUS_BAD_INPUT, "--input gives the scenes, so '%s' cannot go with it",
             options->operand[0]);
    }
    struct folder *folder = folder_plan(options->out, options->force);
    struct results results = {};
    struct oracle_counts counts = {};
    uint64_t results_hash = 0;
    if (input != nullptr) {
        results_hash = job_judge_file(options, input, &results, &counts);
    } else {
        job_judge_families(options, &results, &counts);
    }
    struct facts facts = run_facts(options, &counts);
    if (input != nullptr) {
        facts_set(&facts, "input", "%s", input);
        facts_set(&facts, "results_hash", "%016" PRIx64, results_hash);
        facts_set(&facts, INPUT_INTERVAL_FACT, "t_min=%s:t_max=%s",
                  options->t_min != nullptr ? options->t_min : "0",
                  options->t_max != nullptr ? options->t_max : "inf");
    } else {
        facts_set(&facts, "rays", "%" PRIu64, options->rays != 0 ? options->rays : DEFAULT_RAYS);
    }
    contracts_record(&facts, &results);
    withheld_notes_record(&facts, &results.withheld);
    if (options->shard.count > 1) {
        results_mark_shard(&results, facts_get(&facts, "shard"));
    }
    tables_add_to_folder(folder, &results);
    folder_commit(folder, &facts);
    summary_print(&results, &facts, option_text(options, "table") != nullptr);
    print_devices(&facts);
    printf("Wrote %s in %s s. worst.csv there has a command that explains each bad ray.\n",
           folder_path(folder), facts_get(&facts, "seconds"));
    facts_free(&facts);
    results_free(&results);
    folder_free(folder);
    return STATUS_DONE;
}

const struct command run_command = {
    .name = "run",
    .operands = "[r=R ...]",
    .summary = "judge kernels on hard rays, and write the tables",
    .details = "Solves rays with each kernel and with the exact oracle, writes a folder of CSV\n"
               "tables, and prints a summary. Without --out, the folder is a new dated one.\n"
               "--shape, --precision and --family each take a\n"
               "comma list, or all. --rays is for each shape and family (default 1e6).\n"
               "Words such as r=6371e3 pin the shape.\n\n"
               "  rayulp run\n"
               "  rayulp run --shape sphere,plane --family grazing,far --kernel all --rays 1e8\n"
               "  rayulp run --kernel hit.glsl --call 'hit = hitSphere(o, d, c, r, t)'\n"
               "  rayulp run --input cases.csv --out mine",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_FAMILY | TAKES_RAYS | TAKES_SEED | TAKES_SHARD |
              TAKES_OUT,
    .own = {{"input", "FILE", "judge the cases in this CSV file; - is the standard input"},
            {"table", nullptr, SUMMARY_TABLE_HELP}},
    .run = run,
};
