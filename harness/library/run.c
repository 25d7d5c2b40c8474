// Runs the caller's function over families.
#include "harness/analyses/run/run_record.h"
#include "harness/engine/left_out.h"
#include "harness/library/callback.h"
#include "harness/library/results.h"
#include "harness/library/settings.h"
#include "harness/library/workers.h"
#include "reference/memory.h"
#include "reports/base/clock.h"
#include "reports/run/contract_facts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct request {
    enum precision precision;
    const rayulp_settings *settings;
    struct callback callback;
    rayulp_results **results;
};

// A test of rays that the kernel never sees would pass whatever the kernel did.
static bool refuse_withheld(struct call *call, const char *family, enum promise promise) {
    return call_refuse(call, RAYULP_BAD_ARGUMENT,
                       "by its contract the kernel %s, so it can be given none of the rays of %s",
                       promise_text(promise), family);
}

static bool judge_family(struct call *call, const struct settings *settings,
                         const struct lineup *lineup, const struct family *family,
                         struct results *results, struct oracle_counts *counts) {
    const struct pipeline_settings *pipeline = &settings->engine.pipeline;
    struct generator generator = generator_of(lineup->shape, lineup->precision, family,
                                              settings->seed, pipeline->vector_set);
    generator.t_min = pipeline->bounds[lineup->precision][0];
    generator.t_max = pipeline->bounds[lineup->precision][1];
    uint64_t left_out = run_left_out(pipeline, lineup, &generator);
    char *sample = generator_sample(&generator);
    struct group *group = lineup_new_group(lineup, family->name, sample);
    free(sample);
    // One ray is enough to tell why a family is left out.
    bool done = workers_judge(call, &settings->engine, lineup, &generator,
                              left_out != 0 ? 1 : settings->rays, group, counts);
    for (enum promise promise = 0; done && promise < PROMISES; promise++) {
        if (left_out != 0 && settings->are_families_named && group->kernel->withheld[promise] > 0) {
            done = refuse_withheld(call, family->name, promise);
        }
    }
    results_add_without(results, group, left_out);
    return done;
}

// What makes this run again is the caller's own command.
static struct text own_command_line(void) {
    struct text line = {};
    FILE *file = fopen("/proc/self/cmdline", "re");
    if (file != nullptr) {
        char *word = nullptr;
        for (size_t capacity = 0; getdelim(&word, &capacity, '\0', file) > 0;) {
            text_add(&line, line.length > 0 ? " " : "");
            text_add_shell_word(&line, word);
        }
        free(word);
        fclose(file);
    }
    return line;
}

static struct facts facts_of(const struct settings *settings, const struct results *results,
                             const struct oracle_counts *counts, double seconds) {
    struct text command = own_command_line();
    struct facts facts = run_record_facts(&(struct run_record){
        .kind = "run",
        .command_line = text_string(&command),
        .seed = settings->seed,
        .shard = {1, 1},
        .engine = &settings->engine,
        .seconds = seconds,
        .counts = counts,
    });
    text_free(&command);
    facts_set(&facts, "rays", "%" PRIu64, settings->rays);
    facts_set(&facts, "written_by", "librayulp");
    contracts_record(&facts, results);
    withheld_notes_record(&facts, &results->withheld);
    return facts;
}

static rayulp_results *judge_families(struct call *call, const struct settings *settings,
                                      const struct lineup *lineup) {
    double started = seconds_now();
    rayulp_results *run = allocate(1, sizeof *run);
    struct oracle_counts counts = {};
    bool done = true;
    for (enum family_id id = 0; done && id < FAMILIES; id++) {
        done = (settings->families >> id & 1) == 0 ||
               judge_family(call, settings, lineup, family_at(id), &run->results, &counts);
    }
    if (done && run->results.count == 0) {
        done = refuse_withheld(call, "any family", run->results.withheld.note->promise);
    }
    if (!done) {
        rayulp_free(run);
        return nullptr;
    }
    run->facts = facts_of(settings, &run->results, &counts, seconds_now() - started);
    rows_make(run, lineup);
    return run;
}

static void run_callback(struct call *call, const void *arguments) {
    const struct request *request = arguments;
    struct callback callback = request->callback;
    callback.state = &call->callers;
    if (request->results == nullptr || (callback.f32 == nullptr && callback.f64 == nullptr)) {
        call_refuse(call, RAYULP_BAD_ARGUMENT, "%s is NULL",
                    request->results == nullptr ? "results" : "kernel");
        return;
    }
    struct settings settings;
    if (!settings_read(call, request->settings, request->precision, &settings)) {
        return;
    }
    struct lineup *lineup = allocate(1, sizeof *lineup);
    lineup->shape = settings.shape;
    lineup->precision = request->precision;
    lineup->kernel[lineup->count++] = (struct kernel){
        .name = string_copy(settings.name),
        .options = string_copy(""),
        .contract = settings.contract,
        .shape = lineup->shape,
        .precision = lineup->precision,
        .driver = &callback_driver,
        .depth = 1,
        .driver_data = &callback,
    };
    *request->results = judge_families(call, &settings, lineup);
    lineup_free(lineup);
}

static rayulp_status run(struct request request, rayulp_error *error) {
    if (request.results != nullptr) {
        *request.results = nullptr;
    }
    return call_run(run_callback, &request, error);
}

rayulp_status rayulp_run_f32(const rayulp_settings *settings, rayulp_kernel_f32 *kernel, void *user,
                             rayulp_results **results, rayulp_error *error) {
    return run((struct request){PRECISION_F32, settings, {.f32 = kernel, .user = user}, results},
               error);
}

rayulp_status rayulp_run_f64(const rayulp_settings *settings, rayulp_kernel_f64 *kernel, void *user,
                             rayulp_results **results, rayulp_error *error) {
    return run((struct request){PRECISION_F64, settings, {.f64 = kernel, .user = user}, results},
               error);
}
