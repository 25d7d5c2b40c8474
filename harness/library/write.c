#include "harness/library/call.h"
#include "harness/library/results.h"
#include "reports/run/tables.h"

#include <stdlib.h>

struct request {
    const rayulp_results *run;
    const char *path;
    unsigned flags;
};

static bool commit(struct folder *folder, const rayulp_results *run, struct trouble *trouble) {
    struct facts facts = {}; // committing adds to them, and other threads may be reading the run's
    for (int i = 0; i < run->facts.count; i++) {
        facts_set(&facts, run->facts.fact[i].key, "%s", run->facts.fact[i].value);
    }
    tables_add_to_folder(folder, &run->results);
    bool done = folder_try_commit(folder, &facts, trouble);
    facts_free(&facts);
    folder_free(folder);
    return done;
}

static void write_folder(struct call *call, const void *arguments) {
    const struct request *request = arguments;
    const char *fault = request->run == nullptr           ? "results is NULL"
                        : request->path == nullptr        ? "folder is NULL"
                        : request->flags > RAYULP_REPLACE ? "flags: expected 0 or RAYULP_REPLACE"
                                                          : nullptr;
    if (fault != nullptr) {
        call_refuse(call, RAYULP_BAD_ARGUMENT, "%s", fault);
        return;
    }
    struct trouble trouble = {};
    struct folder *folder = folder_try_plan(
        request->path, request->flags == RAYULP_REPLACE,
        (struct folder_user){.path_word = "folder", .force_word = "RAYULP_REPLACE"}, &trouble);
    if (folder == nullptr || !commit(folder, request->run, &trouble)) {
        call_refuse(call,
                    trouble.status == STATUS_BAD_INPUT ? RAYULP_BAD_ARGUMENT : RAYULP_CANNOT_WRITE,
                    "%s", trouble.message);
    }
    free(trouble.message);
}

rayulp_status rayulp_write(const rayulp_results *results, const char *folder, unsigned flags,
                           rayulp_error *error) {
    return call_run(write_folder, &(struct request){results, folder, flags}, error);
}
