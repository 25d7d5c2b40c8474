#include "reports/csv/cells.h"

#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>

// The bytes of the space, tab or no-break space that starts here; 0 if none does.
static int blank_length(const char *text) {
    return text[0] == ' ' || text[0] == '\t' ? 1 : text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static const char *past_blanks(const char *text, char separator) {
    while (blank_length(text) > 0 && *text != separator) {
        text += blank_length(text);
    }
    return text;
}

static const char *closing_quote(const char *open) {
    const char *quote = strchr(open + 1, '"');
    while (quote != nullptr && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    return quote;
}

struct cell_span cell_scan(const char *start, char separator) {
    struct cell_span span = {};
    const char *rest = past_blanks(start, separator);
    if (*rest == '"') {
        span.open = rest;
        span.close = closing_quote(rest);
        rest = span.close != nullptr ? past_blanks(span.close + 1, separator) : strchr(rest, '\0');
    }
    span.end = strchrnul(rest, separator);
    span.has_text_after_quotes =
        span.close != nullptr && strchr("\r\n", *rest) == nullptr && *rest != separator;
    return span;
}

static char *trimmed(char *text, char *end) {
    while (end > text &&
           (blank_length(end - 1) == 1 || (end - text >= 2 && blank_length(end - 2) == 2))) {
        end -= blank_length(end - 1) == 1 ? 1 : 2;
    }
    *end = '\0';
    return text + (past_blanks(text, '\0') - text);
}

// Writes what stands between the quotes at `text`, and returns its end.
static char *unquote(char *text, struct cell_span span) {
    for (const char *next = span.open + 1; next < span.close; next += *next == '"' ? 2 : 1) {
        *text++ = *next;
    }
    return text;
}

void cells_split(struct cells *cells, const char *bytes, size_t length, char separator) {
    cells->count = 0;
    cells->bytes.length = 0;
    text_add_bytes(&cells->bytes, bytes, length);
    for (char *start = cells->bytes.bytes; start <= cells->bytes.bytes + length;) {
        if (cells->count == cells->capacity) {
            cells->capacity = 2 * cells->capacity + 32;
            cells->cell = reallocate(cells->cell, (size_t)cells->capacity, sizeof *cells->cell);
        }
        struct cell_span span = cell_scan(start, separator);
        char *end = start + (span.end - start);
        bool is_quoted = span.close != nullptr && !span.has_text_after_quotes;
        cells->cell[cells->count++] = trimmed(start, is_quoted ? unquote(start, span) : end);
        start = end + 1;
    }
}

void cells_free(struct cells *cells) {
    text_free(&cells->bytes);
    free(cells->cell);
}
