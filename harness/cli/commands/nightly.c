#include "harness/analyses/nightly/night.h"
#include "harness/cli/against.h"
#include "harness/cli/choices.h"
#include "harness/cli/jobs.h"
#include "harness/cli/run_facts.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/page/report.h"
#include "reports/run/own_output.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

constexpr int DATE_CAPACITY = 32;

// Today's in UTC, unless one is given. Returns it as a number, such as 20270131.
static uint64_t read_date(const char *given, char date[DATE_CAPACITY]) {
    struct tm day = {};
    time_t moment = time(nullptr);
    if (given != nullptr && strptime(given, "%F", &day) != nullptr) {
        moment = timegm(&day);
    }
    strftime(date, DATE_CAPACITY, "%F", gmtime_r(&moment, &day));
    if (given != nullptr && (strcmp(given, date) != 0 || strlen(date) != strlen("2027-01-31"))) {
        fail(STATUS_BAD_INPUT, "--date: got '%s'; expected a date such as 2027-01-31", given);
    }
    int number = (day.tm_year + 1900) * 10000 + (day.tm_mon + 1) * 100 + day.tm_mday;
    return (uint64_t)number;
}

// What is not named is taken whole. The copy owns only its command line.
static struct options job_of(const struct options *options, const char *date, uint64_t seed) {
    static char all[] = "all";
    struct options job = *options;
    job.seed = seed;
    job.rays = job.rays != 0 ? job.rays : DEFAULT_RAYS;
    struct text line = {};
    text_add(&line, options->command_line);
    if (job.shapes == 0 && job.operand_count > 0) { // a command that repeats the night must name it
        job.shapes = job_settings(options).shapes;
        text_add_format(&line, " --shape %s", chosen_shape(&job)->name);
    }
    job.shapes = job.shapes != 0 ? job.shapes : (1U << SHAPES) - 1;
    job.precisions = job.precisions != 0 ? job.precisions : (1U << PRECISIONS) - 1;
    if (job.families == 0) {
        job.families = (1U << FAMILIES) - 1;
        job.has_all_families = true;
    }
    if (job.kernels.count == 0) {
        job.kernels.request[job.kernels.count++].what = all;
    }
    if (option_text(options, "date") == nullptr) {
        text_add_format(&line, " --date %s", date);
    }
    job.command_line = line.bytes;
    return job;
}

static struct facts facts_of_job(const void *job, const struct oracle_counts *counts) {
    return run_facts(job, counts);
}

static void rebuild_report(const char *history, const char *path) {
    struct stored_list nights = {};
    nights_add(&nights, history);
    struct timeline timeline = timeline_of(&nights);
    struct text page = {};
    report_add_page(&page, &timeline);

    file_replace(path, &page);
    printf("Wrote %s.\n", path);

    text_free(&page);
    timeline_free(&timeline);
    stored_list_free(&nights);
}

static int nightly(const struct options *options) {
    const char *history = option_text(options, "history");
    if (history != nullptr && history[0] == '\0') {
        fail(STATUS_BAD_INPUT, "--history: expected a folder, not an empty name");
    }
    char date[DATE_CAPACITY];
    uint64_t seed = read_date(option_text(options, "date"), date);
    struct options job = job_of(options, date, seed);
    const char *against = option_text(options, "against");
    struct summary_file budget =
        against != nullptr ? against_read(against) : (struct summary_file){};
    struct night_plan plan = {.run = job_settings(&job),
                              .rays = job.rays,
                              .history = history != nullptr ? history : "rayulp-history",
                              .date = date,
                              .budget = against != nullptr ? &budget : nullptr,
                              .budget_path = against,
                              .accepts = option_text(options, "accept") != nullptr,
                              .facts_of = facts_of_job,
                              .context = &job};
    char *report = string_format("%s/report.html", plan.history);
    if (!output_may_replace(report, OUTPUT_REPORT)) {
        fail(STATUS_BAD_INPUT, "%s is not a report, and each night would replace it; move it",
             report);
    }
    history_lock(plan.history);
    job_print_left_out(stdout, &job, &plan.run);
    bool passed = night_run(&plan);
    rebuild_report(plan.history, report);
    free(report);
    summary_file_free(&budget);
    free(job.command_line);
    return passed ? STATUS_DONE : STATUS_CHECK_FAILED;
}

const struct command nightly_command = {
    .name = "nightly",
    .operands = "[r=R ...]",
    .summary = "add a night's run to a history, check it, and rebuild the report",
    .details = "Runs every shape, precision, family and built-in kernel, or those named, with the\n"
               "date as the seed. It checks the run against the last night that passed, replays\n"
               "the worst cases of all earlier nights, and rebuilds report.html in the history.\n"
               "The status is 1 on a regression, every night until it is mended or accepted.\n"
               "Words such as r=6371e3 pin the shape.\n\n"
               "  rayulp nightly --history rayulp-history\n"
               "  rayulp nightly --shape sphere --kernel hit.c --rays 1e8",
    .shared = TAKES_SCENE | TAKES_ENGINE | TAKES_FAMILY | TAKES_RAYS,
    .own = {{"history", "DIR", "the folder of nights (default rayulp-history)"},
            {"date", "DATE", "the night, such as 2027-01-31 (default: today, in UTC)"},
            {"against", "FILE", "a budget that the night must keep as well"},
            {"accept", nullptr, "make this night the baseline, though something got worse"}},
    .run = nightly,
};
