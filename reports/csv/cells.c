#include "reports/csv/cells.h"

#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>

static bool is_no_break_space(const char *text) {
    return text[0] == '\xc2' && text[1] == '\xa0';
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static char *trimmed(char *text, size_t length) {
    char *end = text + length;
    while (end > text && (is_blank(end[-1]) || (end - text >= 2 && is_no_break_space(end - 2)))) {
        end -= is_blank(end[-1]) ? 1 : 2;
    }
    *end = '\0';
    while (is_blank(*text) || is_no_break_space(text)) {
        text += is_blank(*text) ? 1 : 2;
    }
    return text;
}

static void take_cell(void *text, size_t length, void *context) {
    struct cells *cells = context;
    if (cells->count == cells->capacity) {
        cells->capacity = 2 * cells->capacity + 32;
        cells->cell = reallocate(cells->cell, (size_t)cells->capacity, sizeof *cells->cell);
    }
    char *copy = memcpy(cells->bytes.bytes + cells->bytes.length, text, length);
    cells->bytes.length += length + 1;
    cells->cell[cells->count++] = trimmed(copy, length);
}

// libcsv goes byte by byte, which is a third of the time to read a file of plain numbers.
static void split_unquoted(struct cells *cells, struct record record, char separator) {
    const char *end = record.bytes + record.length;
    const char *start = record.bytes;
    for (const char *next; (next = memchr(start, separator, (size_t)(end - start))) != nullptr;
         start = next + 1) {
        take_cell((void *)start, (size_t)(next - start), cells);
    }
    take_cell((void *)start, (size_t)(end - start), cells);
}

static void split_quoted(struct cells *cells, struct record record, char separator) {
    csv_set_delim(&cells->parser, (unsigned char)separator);
    if (csv_parse(&cells->parser, record.bytes, record.length, take_cell, nullptr, cells) !=
        record.length) {
        fail(STATUS_TROUBLE, "out of memory");
    }
    csv_fini(&cells->parser, take_cell, nullptr, cells);
}

void cells_split(struct cells *cells, struct record record, char separator) {
    if (cells->bytes.bytes == nullptr) {
        csv_init(&cells->parser, CSV_APPEND_NULL);
    }
    cells->count = 0;
    cells->bytes.length = 0;
    text_reserve(&cells->bytes, record.length + 1); // so that no cell moves once it is taken
    (memchr(record.bytes, '"', record.length) != nullptr ? split_quoted : split_unquoted)(
        cells, record, separator);
}

void cells_free(struct cells *cells) {
    csv_free(&cells->parser);
    text_free(&cells->bytes);
    free(cells->cell);
}
