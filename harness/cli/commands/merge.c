#include "harness/cli/options.h"
#include "reports/base/fail.h"
#include "reports/run/tables.h"
#include "reports/stored/shards.h"
#include "reports/terminal/summary.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void refuse_to_replace(const char *out, const struct stored *shard) {
    struct stat one;
    struct stat other;
    if (out != nullptr && stat(out, &one) == 0 && stat(shard->path, &other) == 0 &&
        one.st_dev == other.st_dev && one.st_ino == other.st_ino) {
        fail(STATUS_BAD_INPUT, "--out %s: this is one of the shards; name another folder", out);
    }
}

static int merge(const struct options *options) {
    int count = options->operand_count;
    if (count == 0) {
        fail(STATUS_BAD_INPUT, "merge: expected the folders of a run's shards");
    }
    struct stored *shard = allocate((size_t)count, sizeof *shard);
    for (int i = 0; i < count; i++) {
        shard[i] = stored_open(options->operand[i]);
        refuse_to_replace(options->out, &shard[i]);
    }
    shards_order(shard, count);
    struct folder *folder = folder_plan(options->out, options->force);
    struct results results = shards_results(shard, count);
    struct facts facts = shards_facts(shard, count);
    withheld_notes_record(&facts, &results.withheld);
    tables_add_to_folder(folder, &results);
    folder_commit(folder, &facts);
    summary_print(&results, &facts, option_text(options, "table") != nullptr);
    printf("Wrote %s from %d shard%s.\n", folder_path(folder), count, count == 1 ? "" : "s");
    facts_free(&facts);
    results_free(&results);
    folder_free(folder);
    for (int i = 0; i < count; i++) {
        stored_close(&shard[i]);
    }
    free(shard);
    return STATUS_DONE;
}

const struct command merge_command = {
    .name = "merge",
    .operands = "RUN...",
    .summary = "join the shards of a run",
    .details = "Joins the folders that 'run --shard I/N' wrote, in any order. The tables are byte\n"
               "for byte those of one run. A missing, repeated or mismatched shard is refused.\n\n"
               "  rayulp merge shard-* --out whole",
    .shared = TAKES_OUT,
    .own = {{"table", nullptr, SUMMARY_TABLE_HELP}},
    .run = merge,
};
