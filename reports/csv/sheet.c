#include "reports/csv/sheet.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/csv/csv.h"
#include "reports/csv/decimal_marks.h"
#include "reports/csv/header.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A chunk stops growing here, so that long rows cost no more memory.
constexpr int CHUNK_BYTES = 1 << 21;

struct sheet {
    struct records *records;
    struct header header;
    struct decimal_marks *marks;
    struct sheet_chunk *own_chunk;
};

struct sheet_chunk {
    struct text records; // each a struct record, then its bytes
    size_t next;
    struct cells cells;
    struct sheet_row row;
};

void sheet_refuse(const struct sheet_row *row, int column, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *c = message; *c != '\0'; c++) {
        *c = (char)((unsigned char)*c < ' ' ? ' ' : *c); // a cell must not break the line
    }
    fail(STATUS_BAD_INPUT, "%s: row %" PRIu64 "%s%.60s: %s", sheet_name(row->sheet), row->line,
         column < 0 ? "" : ", column ", column < 0 ? "" : row->sheet->header.row.cell[column],
         message);
}

struct sheet *sheet_open(const char *path, const struct sheet_kind *kind) {
    struct sheet *sheet = allocate(1, sizeof *sheet);
    *sheet = (struct sheet){.records = records_open(path),
                            .header = {.kind = kind, .row.sheet = sheet},
                            .marks = decimal_marks_new(),
                            .own_chunk = sheet_chunk_new(sheet)};
    header_find(&sheet->header, sheet->records);
    return sheet;
}

void sheet_close(struct sheet *sheet) {
    decimal_marks_close(sheet->marks);
    sheet_chunk_free(sheet->own_chunk);
    header_free(&sheet->header);
    records_close(sheet->records);
    free(sheet);
}

const char *sheet_name(const struct sheet *sheet) {
    return records_name(sheet->records);
}

const struct sheet_row *sheet_header(const struct sheet *sheet) {
    return &sheet->header.row;
}

double sheet_progress(const struct sheet *sheet) {
    return records_progress(sheet->records);
}

int sheet_find_column(const struct sheet *sheet, const char *name) {
    int found = -1;
    for (int column = 0; column < sheet->header.row.count; column++) {
        if (strcasecmp(sheet->header.row.cell[column], name) == 0) {
            if (found >= 0) {
                sheet_refuse(&sheet->header.row, column, "the column is repeated; keep one");
            }
            found = column;
        }
    }
    return found;
}

int sheet_need_column(const struct sheet *sheet, const char *name) {
    int column = sheet_find_column(sheet, name);
    if (column < 0) {
        sheet_refuse(&sheet->header.row, -1, "the header has no column %s", name);
    }
    return column;
}

struct sheet_chunk *sheet_chunk_new(const struct sheet *sheet) {
    struct sheet_chunk *chunk = allocate(1, sizeof *chunk);
    chunk->row.sheet = sheet;
    return chunk;
}

void sheet_chunk_free(struct sheet_chunk *chunk) {
    text_free(&chunk->records);
    cells_free(&chunk->cells);
    free(chunk);
}

int sheet_read_chunk(struct sheet *sheet, struct sheet_chunk *chunk, int most_rows) {
    chunk->records.length = chunk->next = 0;
    int rows = 0;
    struct record record;
    while (rows < most_rows && chunk->records.length < CHUNK_BYTES &&
           records_next(sheet->records, sheet->header.separator, &record)) {
        if (header_takes_as_data(&sheet->header, record)) {
            text_add_bytes(&chunk->records, (const char *)&record, sizeof record);
            text_add_bytes(&chunk->records, record.bytes, record.length);
            rows++;
        }
    }
    return rows;
}

const struct sheet_row *sheet_chunk_next_row(struct sheet_chunk *chunk) {
    if (chunk->next == chunk->records.length) {
        return nullptr;
    }
    struct record record;
    memcpy(&record, chunk->records.bytes + chunk->next, sizeof record);
    record.bytes = chunk->records.bytes + chunk->next + sizeof record;
    chunk->next += sizeof record + record.length;

    const struct sheet *sheet = chunk->row.sheet;
    cells_split(&chunk->cells, record.bytes, record.length, sheet->header.separator);
    struct sheet_row *row = &chunk->row;
    *row = (struct sheet_row){sheet, record.line, chunk->cells.count, chunk->cells.cell};
    while (row->count > sheet->header.named_columns && row->cell[row->count - 1][0] == '\0') {
        row->count--;
    }
    if (row->count < sheet->header.named_columns || row->count > sheet->header.row.count) {
        sheet_refuse(row, row->count < sheet->header.named_columns ? row->count : -1,
                     "the row has %d cell%s; expected %d, as in the header", row->count,
                     row->count == 1 ? "" : "s", sheet->header.named_columns);
    }
    return row;
}

const struct sheet_row *sheet_next_row(struct sheet *sheet) {
    sheet_read_chunk(sheet, sheet->own_chunk, 1);
    return sheet_chunk_next_row(sheet->own_chunk);
}

bool sheet_is_empty(const struct sheet_row *row, int column) {
    return column < 0 || row->cell[column][0] == '\0';
}

const char *sheet_text(const struct sheet_row *row, int column) {
    const char *text = column < 0 ? "" : row->cell[column];
    return text[0] == '\'' && csv_needs_apostrophe(text) ? text + 1 : text;
}

// A decimal comma goes with semicolons. Elsewhere a comma may be grouping thousands.
static const char *with_decimal_point(const struct sheet_row *row, int column) {
    const char *text = row->cell[column];
    if (text[0] == '\0') {
        sheet_refuse(row, column, "the cell is empty; expected a number");
    }
    if (row->sheet->header.separator == ';') {
        decimal_marks_read(row->sheet->marks, row, column);
    }
    return text;
}

static const char *comma_advice(const char *text) {
    return strchr(text, ',') == nullptr
               ? ""
               : "; digits must not be grouped, and a decimal comma needs semicolons between cells";
}

double sheet_number(const struct sheet_row *row, int column, enum precision precision) {
    const char *text = with_decimal_point(row, column);
    double x = 0;
    const char *fault = number_read(text, precision, &x);
    if (fault != nullptr) {
        sheet_refuse(row, column, "'%.60s' %s%s", text, fault, comma_advice(text));
    }
    return x;
}

uint64_t sheet_count(const struct sheet_row *row, int column) {
    const char *text = with_decimal_point(row, column);
    uint64_t count = 0;
    if (!count_read(text, &count)) {
        sheet_refuse(row, column, "'%.60s' is not a whole number%s", text,
                     number_may_be_grouped(text) ? "; digits must not be grouped"
                                                 : comma_advice(text));
    }
    return count;
}
