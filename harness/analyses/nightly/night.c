#include "harness/analyses/nightly/night.h"

#include "harness/analyses/nightly/replay.h"
#include "reports/base/fail.h"
#include "reports/check/check_text.h"
#include "reports/run/tables.h"
#include "reports/run/worst_table.h"
#include "reports/stored/contracts.h"
#include "reports/stored/failing_rows.h"
#include "reports/stored/stored_results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct night {
    const struct night_plan *plan;
    const struct stored *latest;   // of the nights before; nullptr if there is none
    const struct stored *baseline; // the latest that did not fail, so that no regression settles in
    struct stored run;             // as it is going to be stored
    struct results results;
    struct failing_rows failing; // on the latest night
    struct text found;           // by the checks
};

// A second run on one date goes beside the first.
static char *next_path(const struct night_plan *plan, const struct stored *latest) {
    const char *name = latest != nullptr ? stored_name(latest) : "";
    if (strncmp(name, plan->date, strlen(plan->date)) != 0) {
        return string_format("%s/%s", plan->history, plan->date);
    }
    const char *dot = strchr(name, '.');
    return string_format("%s/%s.%ld", plan->history, plan->date,
                         1 + (dot != nullptr ? strtol(dot + 1, nullptr, 10) : 1));
}

static void find_earlier_nights(struct night *night, const struct stored_list *nights) {
    const char *date = night->plan->date;
    const struct stored **earlier = allocate((size_t)nights->count, sizeof(struct stored *));
    int count = 0;
    for (; count < nights->count &&
           strncmp(stored_name(&nights->stored[count]), date, strlen(date)) <= 0;
         count++) {
        night->latest = earlier[count] = &nights->stored[count];
        if (night_replaces(night->latest, night->baseline)) {
            night->baseline = night->latest;
        }
    }
    if (night->latest != nullptr && night_failed(night->latest)) {
        night->failing = failing_rows_read(earlier, count);
    }
    free(earlier);
}

static bool keeps_limits(struct night *night, const struct results *results,
                         const struct summary_file *limits, const char *against) {
    struct check check = {};
    check_add_run(&check, limits, &night->run, results);
    check_decide(&check);
    check_add_night_text(&night->found, &check, against, &night->failing.since,
                         stored_name(&night->run));
    bool passes = check_passes(&check);
    check_free(&check);
    return passes;
}

static bool keeps_baseline(struct night *night) {
    struct summary_file limits = stored_baseline(night->baseline);
    char *against = stored_file_path(night->baseline, "summary.csv");
    bool passes = keeps_limits(night, &night->results, &limits, against);
    free(against);
    summary_file_free(&limits);
    return passes;
}

static struct results replay(const struct night *night, const struct results *kept,
                             const struct stored *keeper) {
    char *sample = string_format(KEPT_SAMPLE "%s", stored_name(keeper));
    struct results replayed = replay_judge(&night->plan->run, kept, sample);
    free(sample);
    return replayed;
}

// These are the same rays as then, so the limits are hard.
static bool keeps_old_cases(struct night *night) {
    struct results kept = stored_cases(night->baseline, KEPT_FILE);
    struct results replayed = replay(night, &kept, night->baseline);
    char *against = stored_file_path(night->baseline, KEPT_SUMMARY_FILE);
    struct summary_file limits = summary_file_read(against);
    bool passes = limits.count == 0 || keeps_limits(night, &replayed, &limits, against);
    summary_file_free(&limits);
    free(against);
    results_free(&replayed);
    results_free(&kept);
    return passes;
}

// Deleting the night that the others failed against must not mend them.
static bool lacks_baseline(struct night *night) {
    const char *name = night->latest != nullptr ? stored_fact(night->latest, "baseline") : "";
    if (name[0] == '\0') {
        text_add(&night->found, "There is no earlier night to compare with.\n");
        return false;
    }
    text_add_format(&night->found, "The baseline, %s, is gone from the history.\n", name);
    facts_set(&night->run.facts, "baseline", "%s", name);
    return true;
}

static const char *verdict_of(struct night *night) {
    bool is_no_worse = false;
    if (night->baseline != nullptr) {
        is_no_worse = keeps_baseline(night);
        is_no_worse &= keeps_old_cases(night);
        facts_set(&night->run.facts, "baseline", "%s", stored_name(night->baseline));
    } else {
        is_no_worse = !lacks_baseline(night);
    }
    const struct night_plan *plan = night->plan;
    if (plan->budget != nullptr &&
        !keeps_limits(night, &night->results, plan->budget, plan->budget_path)) {
        return "failed";
    }
    if (!is_no_worse && !night->plan->accepts) {
        text_add(&night->found, "If this change is meant, run nightly again with --accept.\n");
    }
    return is_no_worse ? "passed" : night->plan->accepts ? "accepted" : "failed";
}

// This turns the night's own worst cases into those of all nights, so it comes after its tables.
static void add_kept_cases(struct folder *folder, struct night *night) {
    const struct stored *earlier[] = {night->latest,
                                      night->baseline != night->latest ? night->baseline : nullptr};
    for (int i = 0; i < 2 && earlier[i] != nullptr; i++) {
        struct results kept = stored_cases(earlier[i], KEPT_FILE);
        replay_keep(&night->results, &kept);
        results_free(&kept);
    }
    worst_table_add(folder_add_file(folder, KEPT_FILE), &night->results);
    struct results replayed = replay(night, &night->results, &night->run);
    summary_table_add(folder_add_file(folder, KEPT_SUMMARY_FILE), &replayed);
    results_free(&replayed);
}

static void judge_rays(struct night *night) {
    const struct night_plan *plan = night->plan;
    struct oracle_counts counts = {};
    run_judge(&plan->run, (struct ray_range){1, plan->rays}, &night->results, &counts);
    night->run.facts = plan->facts_of(plan->context, &counts);
    facts_set(&night->run.facts, "rays", "%" PRIu64, plan->rays);
    contracts_record(&night->run.facts, &night->results);
    withheld_notes_record(&night->run.facts, &night->results.withheld);
}

bool night_run(const struct night_plan *plan) {
    struct night night = {.plan = plan};
    struct stored_list nights = {};
    nights_add(&nights, plan->history);
    find_earlier_nights(&night, &nights);
    night.run.path = next_path(plan, night.latest);
    struct folder *folder = folder_plan(night.run.path, false);

    judge_rays(&night);
    const char *verdict = verdict_of(&night);
    facts_set(&night.run.facts, "verdict", "%s", verdict);
    tables_add_to_folder(folder, &night.results);
    add_kept_cases(folder, &night);
    text_add(folder_add_file(folder, NIGHT_CHECK_FILE), night.found.bytes);
    folder_commit(folder, &night.run.facts);
    withheld_notes_print(&night.results.withheld);
    printf("%sWrote %s: %s.\n", night.found.bytes, night.run.path, verdict);
    bool passed = !night_failed(&night.run);

    failing_rows_free(&night.failing);
    folder_free(folder);
    text_free(&night.found);
    results_free(&night.results);
    stored_close(&night.run);
    stored_list_free(&nights);
    return passed;
}
