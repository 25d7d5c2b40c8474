#include "harness/cli/against.h"
#include "harness/cli/options.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/check/check_text.h"
#include "reports/stored/stored_results.h"

static bool wants_tap(const struct options *options) {
    const char *format = option_text(options, "format");
    if (format != nullptr && strcmp(format, "tap") != 0 && strcmp(format, "text") != 0) {
        fail(STATUS_BAD_INPUT, "--format: unknown name '%s'; expected text or tap", format);
    }
    return format != nullptr && strcmp(format, "tap") == 0;
}

static int check_run(const struct options *options) {
    const char *against = option_text(options, "against");
    if (options->operand_count != 1 || against == nullptr) {
        fail(STATUS_BAD_INPUT, "check: expected one run folder and --against FILE");
    }
    bool is_tap = wants_tap(options);
    struct stored run = stored_open(options->operand[0]);
    struct summary_file limits = against_read(against);
    struct results results = stored_results(&run);

    struct check check = {.needs_all_limited = option_text(options, "complete") != nullptr};
    check_add_run(&check, &limits, &run, &results);
    check_decide(&check);
    struct text out = {};
    (is_tap ? check_add_tap : check_add_text)(&out, &check, against);
    stdout_write(&out);
    int status = check_passes(&check) ? STATUS_DONE : STATUS_CHECK_FAILED;

    text_free(&out);
    check_free(&check);
    results_free(&results);
    summary_file_free(&limits);
    stored_close(&run);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "RUN --against FILE",
    .summary = "hold a run to a budget or a baseline",
    .details = "FILE has summary.csv's columns. Each failure count and ulp figure in it is an\n"
               "upper limit, the counts as rates of its rays; an empty cell sets none. Limits\n"
               "with no sample, or from the same rays, are hard. Limits from other rays allow for\n"
               "noise, which alone fails at most 1 check in 1,000. The status is 1 on a breach,\n"
               "and for a run with fewer rows or rays, or another interval or contract.\n\n"
               "  rayulp check today --against yesterday\n"
               "  rayulp check today --against budget.csv --format tap",
    .own = {{"against", "FILE", "the budget, or an earlier run's summary.csv or folder"},
            {"format", "NAME", "text (default), or tap for meson test"},
            {"complete", nullptr, "fail if a row of the run has no limit"}},
    .run = check_run,
};
