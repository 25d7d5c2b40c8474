#include "reports/page/report.h"

#include "harness/cli/options.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/page/verdict.h"
#include "reports/run/own_output.h"

#include <fnmatch.h>
#include <stdio.h>

static bool wants_markdown(const struct options *options) {
    const char *format = option_text(options, "format");
    const char *out = option_text(options, "out");
    if (format == nullptr) {
        return out != nullptr && fnmatch("*.md", out, FNM_CASEFOLD) == 0;
    }
    if (strcmp(format, "markdown") != 0 && strcmp(format, "html") != 0) {
        fail(STATUS_BAD_INPUT, "--format: unknown name '%s'; expected html or markdown", format);
    }
    return strcmp(format, "markdown") == 0;
}

static void add_operand(struct stored_list *folders, const char *path) {
    int before = folders->count;
    nights_add(folders, path);
    if (folders->count == before) {
        stored_list_add(folders, path);
    }
}

static int report(const struct options *options) {
    bool is_markdown = wants_markdown(options);
    const char *path = option_text(options, "out");
    path = path != nullptr ? path : is_markdown ? "-" : "report.html";
    if (options->operand_count == 0 || path[0] == '\0') {
        fail(STATUS_BAD_INPUT, "report: expected run folders, oldest first, and --out FILE");
    }
    bool is_printed = strcmp(path, "-") == 0;
    if (!is_printed) {
        output_plan_file(path, OUTPUT_REPORT, option_text(options, "force") != nullptr);
    }
    struct stored_list folders = {};
    for (int i = 0; i < options->operand_count; i++) {
        add_operand(&folders, options->operand[i]);
    }
    struct timeline timeline = timeline_of(&folders);
    struct text out = {};
    (is_markdown ? report_add_markdown : report_add_page)(&out, &timeline);
    if (!is_printed) {
        file_replace(path, &out);
        text_free(&out);
        verdict_add_headline(&out, &timeline);
        text_add_format(&out, "\nWrote %s.\n", path);
    }
    stdout_write(&out);
    text_free(&out);
    timeline_free(&timeline);
    stored_list_free(&folders);
    return STATUS_DONE;
}

const struct command report_command = {
    .name = "report",
    .operands = "RUN...",
    .summary = "make one HTML page from runs and analyses",
    .details = "Writes a page that needs no network and no server. Name the runs oldest first:\n"
               "the page shows the last, what got worse in it, and the trends. It also takes the\n"
               "folders of analyses, and a history folder for all its nights.\n\n"
               "  rayulp report before after --out report.html\n"
               "  rayulp report rayulp-history --format markdown",
    .own = {{"out", "FILE",
             "what to write; - is the standard output (default: report.html, or - for markdown)"},
            {"format", "NAME", "html (default), or markdown for a short summary"},
            {"force", nullptr, "replace a file that is not an earlier report"}},
    .run = report,
};
