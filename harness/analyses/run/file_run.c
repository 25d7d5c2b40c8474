#include "harness/analyses/run/file_run.h"

#include "harness/engine/totals.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <inttypes.h>
#include <stdlib.h>

// Each is nullptr until a case of its kind comes.
struct file_totals {
    const struct file_walk *walk;
    struct totals *totals[CASE_KINDS];
};

static void take(void *context, const struct case_chunk *, const struct lineup *lineup,
                 const struct judged_batch *judged) {
    struct file_totals *file = context;
    int kind = case_kind(lineup->shape, lineup->precision);
#pragma omp critical(file_totals)
    if (file->totals[kind] == nullptr) {
        file->totals[kind] = totals_new(file->walk->pool[kind]);
    }
    totals_add(file->totals[kind], judged);
}

void file_run(struct file_walk *walk, struct results *results) {
    struct file_totals file = {.walk = walk};
    progress_start(0);
    file_walk_run(walk, (struct file_visitor){.take = take, .context = &file});
    progress_finish();
    if (walk->cases == 0) {
        fail(STATUS_BAD_INPUT, "%s: expected cases below the header, and there are none",
             sheet_name(walk->file->sheet));
    }

    char *sample = string_format("input:%016" PRIx64, walk->hash);
    for (int kind = 0; kind < CASE_KINDS; kind++) {
        if (file.totals[kind] != nullptr) {
            results_add(results, totals_finish(file.totals[kind], "input", sample));
        } else if (walk->pool[kind] != nullptr) { // its cases all fell to other shards
            results_add(results, lineup_new_group(walk->pool[kind]->lineup, "input", sample));
        }
    }
    free(sample);
}
