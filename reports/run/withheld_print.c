#include "reports/base/number.h"
#include "reports/run/withheld.h"

#include <stdio.h>

static void add_list(struct text *out, const struct text *list) {
    for (const char *next = list->bytes + 1; *next != '\0'; next++) {
        text_add_format(out, *next == ' ' ? ",%c" : "%c", *next);
    }
}

void withheld_notes_add_text(struct text *out, const struct withheld_notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        const struct withheld_note *note = &notes->note[i];
        text_add_format(out, "%s %s, so it was not given ", note->kernel,
                        promise_text(note->promise));
        if (note->left_out.length > 0) {
            text_add(out, "the rays of ");
            add_list(out, &note->left_out);
        }
        if (note->in_part.length > 0) {
            text_add_format(out, "%s%s of the rays of ", note->left_out.length > 0 ? ", nor " : "",
                            count_grouped(note->rays).text);
            add_list(out, &note->in_part);
        }
        text_add_format(out, ".\n  To have them judged, %s.\n", promise_remedy(note->promise));
    }
}

void withheld_notes_print(const struct withheld_notes *notes) {
    struct text out = {};
    withheld_notes_add_text(&out, notes);
    fputs(text_string(&out), stdout);
    text_free(&out);
}
