#include "reports/csv/csv.h"

#include "reports/base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void end_cell(struct text *out) {
    char *end = text_reserve(out, 1);
    end[0] = ',';
    end[1] = '\0';
    out->length++;
}

static void add_quoted(struct text *out, const char *text) {
    text_add(out, "\"");
    for (; *text != '\0'; text++) {
        text_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    }
    text_add(out, "\"");
}

bool csv_needs_apostrophe(const char *text) {
    return strspn(text + strspn(text, "'"), "=+-@\t\r") > 0;
}

void csv_add_text(struct text *out, const char *text) {
    char *guarded = csv_needs_apostrophe(text) ? string_format("'%s", text) : nullptr;
    text = guarded != nullptr ? guarded : text;
    size_t length = strlen(text);
    // Semicolons and tabs are quoted too, since some spreadsheets split at them.
    if (strpbrk(text, ",;\t\"\r\n") != nullptr || text[0] == ' ' ||
        (length > 0 && text[length - 1] == ' ')) {
        add_quoted(out, text);
    } else {
        text_add_bytes(out, text, length);
    }
    end_cell(out);
    free(guarded);
}

void csv_add_word(struct text *out, const char *word) {
    text_add(out, word);
    end_cell(out);
}

void csv_add_number(struct text *out, double x) {
    text_add_number(out, x);
    end_cell(out);
}

void csv_add_optional(struct text *out, double x) {
    if (!isnan(x)) {
        text_add_number(out, x);
    }
    end_cell(out);
}

void csv_add_count(struct text *out, uint64_t count) {
    out->length += count_write(text_reserve(out, NUMBER_CAPACITY), count);
    end_cell(out);
}

void csv_end_row(struct text *out) {
    out->bytes[out->length - 1] = '\n';
}
