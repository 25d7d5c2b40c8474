#include "reports/page/markup.h"
#include "reports/page/report.h"
#include "reports/page/verdict.h"
#include "reports/stored/rerun.h"

constexpr int ROWS_SHOWN = 15;
constexpr int LINES_SHOWN = 30;

// Indented, so that nothing in it can end the block. It empties `code`.
static void add_code(struct text *out, struct text *code) {
    const char *line = text_string(code);
    for (int shown = 0; *line != '\0' && shown < LINES_SHOWN; shown++) {
        int length = (int)strcspn(line, "\r\n");
        text_add_format(out, "    %.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
    text_add(out, *line != '\0' ? "    ...\n\n" : "\n");
    text_free(code);
}

static void add_failing_rows(struct text *out, const struct facts *rows) {
    markdown(out, "| Row | What changed |\n|---|---|\n");
    for (int i = 0; i < rows->count && i < ROWS_SHOWN; i++) {
        markdown(out, "| %s | %s |\n", rows->fact[i].key, rows->fact[i].value);
    }
    if (rows->count > ROWS_SHOWN) {
        markdown(out, "| and %d more | |\n", rows->count - ROWS_SHOWN);
    }
    markdown(out, "\n");
}

static void add_best(struct text *out, const struct timeline *timeline) {
    markdown(out, "| Shape | Best kernel, and where |\n|---|---|\n");
    for (struct span scene = {}; span_next(timeline_tracks(timeline), KEY_PRECISION, &scene);) {
        struct facts best = verdict_best(scene);
        markdown(out, "| %s %s |", run_row_key(scene.track->row, KEY_SHAPE),
                 run_row_key(scene.track->row, KEY_PRECISION));
        for (int i = 0; i < best.count; i++) {
            markdown(out, " **%s** on %s.", best.fact[i].key, best.fact[i].value);
        }
        markdown(out, " |\n");
        facts_free(&best);
    }
    markdown(out, "\n" BEST_RULE "\n\n");
}

static void add_command(struct text *out, const struct stored *stored) {
    struct text command = {};
    markdown(out, "To reproduce %s:\n\n", stored_name(stored));
    rerun_add_whole(&command, stored, true);
    add_code(out, &command);
}

void report_add_markdown(struct text *out, const struct timeline *timeline) {
    struct text words = {};
    verdict_add_headline(&words, timeline);
    markdown(out, MARKDOWN_OPENING "\n\n**%s**\n\n", words.bytes);
    text_free(&words);
    struct facts rows = verdict_failing_rows(timeline);
    if (rows.count > 0) {
        add_failing_rows(out, &rows);
    }
    facts_free(&rows);
    if (timeline->night != nullptr && night_failed(timeline->night)) {
        stored_add_file(&words, timeline->night, NIGHT_CHECK_FILE);
        add_code(out, &words);
    }
    if (timeline->run_count > 0) {
        add_best(out, timeline);
        add_command(out, timeline->run[timeline->run_count - 1]);
    }
    for (int i = 0; i < timeline->analysis_count; i++) {
        add_command(out, timeline->analysis[i]);
    }
}
