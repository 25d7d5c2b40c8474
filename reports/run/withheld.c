#include "reports/run/withheld.h"

#include "reference/memory.h"
#include "reports/run/results.h"

#include <stdlib.h>

static const struct {
    const char *reason, *remedy;
} words[PROMISES] = {
    {"takes no t_min", "use t_min in the --call, or give --contract bounds=both"},
    {"takes no t_max", "use t_max in the --call, or give --contract bounds=both"},
    {"is promised unit directions", "give --contract directions=any"},
    {"is promised valid inputs", "give --contract inputs=any"},
};

const char *promise_text(enum promise promise) {
    return words[promise].reason;
}

const char *promise_remedy(enum promise promise) {
    return words[promise].remedy;
}

static struct withheld_note *note_for(struct withheld_notes *notes, const char *kernel,
                                      enum promise promise) {
    for (int i = 0; i < notes->count; i++) {
        struct withheld_note *note = &notes->note[i];
        if (note->promise == promise && strcmp(note->kernel, kernel) == 0) {
            return note;
        }
    }
    notes->note = reallocate(notes->note, (size_t)notes->count + 1, sizeof *notes->note);
    notes->note[notes->count] =
        (struct withheld_note){.kernel = string_copy(kernel), .promise = promise};
    return &notes->note[notes->count++];
}

void withheld_notes_add(struct withheld_notes *notes, const struct group *group, int kernel,
                        bool is_left_out) {
    for (enum promise promise = 0; promise < PROMISES; promise++) {
        uint64_t rays = group->kernel[kernel].withheld[promise];
        if (rays > 0) {
            struct withheld_note *note = note_for(notes, group->kernel[kernel].name, promise);
            struct text *families = is_left_out ? &note->left_out : &note->in_part;
            if (!string_has_word(text_string(families), group->family)) {
                text_add_format(families, " %s", group->family);
            }
            note->rays += is_left_out ? 0 : rays;
        }
    }
}

void withheld_notes_free(struct withheld_notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        free(notes->note[i].kernel);
        text_free(&notes->note[i].left_out);
        text_free(&notes->note[i].in_part);
    }
    free(notes->note);
}
