// The verdict, at the top of the page.
#include "reports/page/markup.h"
#include "reports/page/sections.h"
#include "reports/page/verdict.h"
#include "reports/stored/rerun.h"

static void add_failing_rows(struct text *out, const struct timeline *timeline,
                             const struct facts *rows) {
    html(out, "<div class=\"scroll short\"><table class=\"pairs\">\n");
    for (int i = 0; i < rows->count; i++) {
        html(out, "<tr><th>%s</th><td>%s", rows->fact[i].key, rows->fact[i].value);
        const struct track *track = timeline_find(timeline, rows->fact[i].key);
        if (track != nullptr) {
            struct text command = {};
            rerun_add_row(&command, track->row.run, track->row.group, track->row.kernel);
            html_add_command(out, &command);
        }
        html(out, "</td></tr>\n");
    }
    html(out, "</table></div>\n");
}

static void add_night_check(struct text *out, const struct stored *night, bool is_open) {
    struct text printed = {};
    stored_add_file(&printed, night, NIGHT_CHECK_FILE);
    html(out,
         "<details%s><summary>What the night's check found</summary>"
         "<pre class=\"scroll short\">%s</pre></details>\n",
         is_open ? " open" : "", text_string(&printed));
    text_free(&printed);
}

static void add_best(struct text *out, const struct timeline *timeline) {
    html(out, "<h3>Which kernel is best where</h3><table class=\"pairs\">\n");
    for (struct span scene = {}; span_next(timeline_tracks(timeline), KEY_PRECISION, &scene);) {
        struct facts best = verdict_best(scene);
        html(out, "<tr><th>%s %s</th><td>", run_row_key(scene.track->row, KEY_SHAPE),
             run_row_key(scene.track->row, KEY_PRECISION));
        for (int i = 0; i < best.count; i++) {
            html(out, "<b>%s</b> on %s. ", best.fact[i].key, best.fact[i].value);
        }
        html(out, "</td></tr>\n");
        facts_free(&best);
    }
    html(out, "</table><p class=\"quiet\">" BEST_RULE "</p>\n");
}

void section_verdict(struct text *out, const struct timeline *timeline) {
    static const char *const tones[] = {
        [TONE_PLAIN] = "plain", [TONE_GOOD] = "good", [TONE_BAD] = "bad"};
    struct text headline = {};
    enum tone tone = verdict_add_headline(&headline, timeline);
    html(out, "<p class=\"headline %s\">%s</p>\n", tones[tone], headline.bytes);
    text_free(&headline);
    struct facts rows = verdict_failing_rows(timeline);
    if (rows.count > 0) {
        add_failing_rows(out, timeline, &rows);
    }
    if (timeline->check.noisy_limits > 0) {
        html(out,
             "<p class=\"quiet\">The runs had different rays. Noise alone shows a rise in at most "
             "1 report in %d.</p>\n",
             CHECKS_PER_FALSE_ALARM);
    }
    if (timeline->night != nullptr) {
        add_night_check(out, timeline->night, night_failed(timeline->night) && rows.count == 0);
    }
    facts_free(&rows);
    add_best(out, timeline);
}
