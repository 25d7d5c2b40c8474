#include "reports/run/withheld.h"

#include "reference/memory.h"
#include "reports/run/results.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct {
    const char *key, *reason, *remedy;
} words[PROMISES] = {
    {"withheld:t_min:", "takes no t_min",
     "use t_min in the --call, or give --contract bounds=both"},
    {"withheld:t_max:", "takes no t_max",
     "use t_max in the --call, or give --contract bounds=both"},
    {"withheld:directions:", "is promised unit directions", "give --contract directions=any"},
    {"withheld:inputs:", "is promised valid inputs", "give --contract inputs=any"},
};

const char *promise_text(enum promise promise) {
    return words[promise].reason;
}

const char *promise_remedy(enum promise promise) {
    return words[promise].remedy;
}

static void add_family(struct text *families, const char *family) {
    if (!string_has_word(text_string(families), family)) {
        text_add_format(families, " %s", family);
    }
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

void withheld_notes_add_rays(struct withheld_notes *notes, const char *kernel, enum promise promise,
                             const char *family, uint64_t rays) {
    struct withheld_note *note = note_for(notes, kernel, promise);
    add_family(&note->in_part, family);
    note->rays += rays;
}

void withheld_notes_add(struct withheld_notes *notes, const struct group *group, int kernel,
                        bool is_left_out) {
    const struct kernel_results *its = &group->kernel[kernel];
    for (enum promise promise = 0; promise < PROMISES; promise++) {
        if (its->withheld[promise] > 0 && is_left_out) {
            add_family(&note_for(notes, its->name, promise)->left_out, group->family);
        } else if (its->withheld[promise] > 0) {
            withheld_notes_add_rays(notes, its->name, promise, group->family,
                                    its->withheld[promise]);
        }
    }
}

// As in "120 of degenerate; all of t-max segment".
void withheld_notes_record(struct facts *facts, const struct withheld_notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        const struct withheld_note *note = &notes->note[i];
        struct text value = {};
        if (note->in_part.length > 0) {
            text_add_format(&value, "%" PRIu64 " of%s", note->rays, note->in_part.bytes);
        }
        if (note->left_out.length > 0) {
            text_add_format(&value, "%sall of%s", value.length > 0 ? "; " : "",
                            note->left_out.bytes);
        }
        char *key = string_format("%s%s", words[note->promise].key, note->kernel);
        facts_set(facts, key, "%s", text_string(&value));
        free(key);
        text_free(&value);
    }
}

static void add_recorded(struct withheld_note *note, const char *value) {
    note->rays += strtoull(value, nullptr, 10);
    char *copy = string_copy(value);
    struct text *families = &note->in_part;
    char *rest = copy;
    for (const char *word; (word = strsep(&rest, "; ")) != nullptr;) {
        if (strcmp(word, "all") == 0) {
            families = &note->left_out;
        } else if (word[strspn(word, "0123456789")] != '\0' && strcmp(word, "of") != 0) {
            add_family(families, word);
        }
    }
    free(copy);
}

void withheld_notes_add_recorded(struct withheld_notes *notes, const struct facts *facts) {
    for (int i = 0; i < facts->count; i++) {
        for (enum promise promise = 0; promise < PROMISES; promise++) {
            const struct fact *fact = &facts->fact[i];
            size_t length = strlen(words[promise].key);
            if (strncmp(fact->key, words[promise].key, length) == 0) {
                add_recorded(note_for(notes, fact->key + length, promise), fact->value);
            }
        }
    }
}

unsigned withheld_in_part(const struct facts *facts, const char *kernel, const char *family) {
    struct withheld_notes notes = {};
    withheld_notes_add_recorded(&notes, facts);
    unsigned promises = 0;
    for (int i = 0; i < notes.count; i++) {
        const struct withheld_note *note = &notes.note[i];
        if (strcmp(note->kernel, kernel) == 0 &&
            string_has_word(text_string(&note->in_part), family)) {
            promises |= 1U << note->promise;
        }
    }
    withheld_notes_free(&notes);
    return promises;
}

void withheld_notes_free(struct withheld_notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        free(notes->note[i].kernel);
        text_free(&notes->note[i].left_out);
        text_free(&notes->note[i].in_part);
    }
    free(notes->note);
}
