#include "reports/csv/sheet.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/csv/cells.h"
#include "reports/csv/csv.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int MAX_ROWS_ABOVE_HEADER = 1000;
constexpr int CHUNK_BYTES =
    1 << 21; // a chunk stops growing here, so that long rows cost no more memory

struct sheet {
    struct records *records;
    const struct sheet_kind *kind;
    char separator;
    struct cells header_cells;
    struct sheet_row header;
    int named_columns; // up to the last one that has a name
    struct cells probe;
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
         column < 0 ? "" : ", column ", column < 0 ? "" : row->sheet->header.cell[column], message);
}

static bool names_our_columns(const struct sheet *sheet, struct cells *cells, struct record record,
                              char separator) {
    cells_split(cells, record, separator);
    int ours = 0;
    for (int i = 0; i < cells->count; i++) {
        if (i == 0 && cells->cell[0][0] == '#') { // as numpy.savetxt writes a header
            cells->cell[0] += strspn(cells->cell[0], "# ");
        }
        ours += sheet->kind->is_our_column(cells->cell[i]);
    }
    return ours >= sheet->kind->least_columns;
}

static bool take_header(struct sheet *sheet, struct record record) {
    for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
        if (names_our_columns(sheet, &sheet->probe, record, *separator)) {
            names_our_columns(sheet, &sheet->header_cells, record, *separator);
            sheet->separator = *separator;
            sheet->header = (struct sheet_row){sheet, record.line, sheet->header_cells.count,
                                               sheet->header_cells.cell};
            sheet->named_columns = sheet->header.count;
            while (sheet->header.cell[sheet->named_columns - 1][0] == '\0') {
                sheet->named_columns--;
            }
            return true;
        }
    }
    return false;
}

// Such as #DIV/0!, #N/A or ####.
static bool is_spreadsheet_error(const char *cell) {
    return strspn(cell + 1, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ") > 0;
}

// A comment that lists the columns is the header only if no plain one follows.
static void prefer_plain_header(struct sheet *sheet) {
    struct record record;
    while (records_next(sheet->records, sheet->separator, &record)) {
        if (record.length > 0 && (record.bytes[0] != '#' || is_spreadsheet_error(record.bytes))) {
            if (!take_header(sheet, record)) {
                records_put_back(sheet->records, record);
            }
            return;
        }
    }
}

struct sheet *sheet_open(const char *path, const struct sheet_kind *kind) {
    struct sheet *sheet = allocate(1, sizeof *sheet);
    sheet->records = records_open(path);
    sheet->kind = kind;
    sheet->own_chunk = sheet_chunk_new(sheet);
    struct record record;
    while (records_next(sheet->records, 0, &record) && record.line <= MAX_ROWS_ABOVE_HEADER) {
        if (take_header(sheet, record)) {
            if (record.bytes[0] == '#') {
                prefer_plain_header(sheet);
            }
            return sheet;
        }
    }
    fail(STATUS_BAD_INPUT, "%s: found no header row; expected one like %s", sheet_name(sheet),
         kind->example_header);
}

void sheet_close(struct sheet *sheet) {
    sheet_chunk_free(sheet->own_chunk);
    cells_free(&sheet->header_cells);
    cells_free(&sheet->probe);
    records_close(sheet->records);
    free(sheet);
}

const char *sheet_name(const struct sheet *sheet) {
    return records_name(sheet->records);
}

const struct sheet_row *sheet_header(const struct sheet *sheet) {
    return &sheet->header;
}

double sheet_progress(const struct sheet *sheet) {
    return records_progress(sheet->records);
}

int sheet_find_column(const struct sheet *sheet, const char *name) {
    int found = -1;
    for (int column = 0; column < sheet->header.count; column++) {
        if (strcasecmp(sheet->header.cell[column], name) == 0) {
            if (found >= 0) {
                sheet_refuse(&sheet->header, column, "the column is repeated; keep one");
            }
            found = column;
        }
    }
    return found;
}

int sheet_need_column(const struct sheet *sheet, const char *name) {
    int column = sheet_find_column(sheet, name);
    if (column < 0) {
        sheet_refuse(&sheet->header, -1, "the header has no column %s", name);
    }
    return column;
}

// A whole row that starts with # was commented out, unless its first cell may really start so.
static bool is_comment(struct sheet *sheet, struct record record) {
    cells_split(&sheet->probe, record, sheet->separator);
    int filled = 0;
    for (int i = 0; i < sheet->probe.count; i++) {
        filled += sheet->probe.cell[i][0] != '\0';
    }
    if (filled <= sheet->kind->least_columns || sheet->probe.count < sheet->named_columns) {
        return true;
    }
    if (!sheet->kind->is_our_column(sheet->header.cell[0])) {
        sheet_refuse(
            &(struct sheet_row){.sheet = sheet, .line = record.line}, 0,
            "a whole row that starts with # may be data or a comment; remove the # or the row");
    }
    return !is_spreadsheet_error(sheet->probe.cell[0]);
}

// Files that were joined end to end have the header more than once.
static bool repeats_header(struct sheet *sheet, struct record record, const char *first_word) {
    const char *name = sheet->header.cell[0];
    if (name[0] == '\0' || strncasecmp(first_word, name, strlen(name)) != 0) {
        return false;
    }
    cells_split(&sheet->probe, record, sheet->separator);
    bool same = sheet->probe.count == sheet->header.count;
    for (int i = 0; same && i < sheet->header.count; i++) {
        same = strcasecmp(sheet->probe.cell[i], sheet->header.cell[i]) == 0;
    }
    return same;
}

static bool holds_data(struct sheet *sheet, struct record record) {
    if (strspn(record.bytes, ",;\t \"") >= record.length) {
        return false;
    }
    const char *first_word = record.bytes + strspn(record.bytes, " \"");
    return *first_word == '#' ? !is_comment(sheet, record)
                              : !repeats_header(sheet, record, first_word);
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
           records_next(sheet->records, sheet->separator, &record)) {
        if (holds_data(sheet, record)) {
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
    cells_split(&chunk->cells, record, sheet->separator);
    struct sheet_row *row = &chunk->row;
    *row = (struct sheet_row){sheet, record.line, chunk->cells.count, chunk->cells.cell};
    while (row->count > sheet->named_columns && row->cell[row->count - 1][0] == '\0') {
        row->count--;
    }
    if (row->count < sheet->named_columns || row->count > sheet->header.count) {
        sheet_refuse(row, row->count < sheet->named_columns ? row->count : -1,
                     "the row has %d cells; expected %d, as in the header", row->count,
                     sheet->named_columns);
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
    char *text = row->cell[column];
    if (text[0] == '\0') {
        sheet_refuse(row, column, "the cell is empty; expected a number");
    }
    char *comma = row->sheet->separator == ';' ? strchr(text, ',') : nullptr;
    if (comma != nullptr && strpbrk(text, ".,") == comma && strpbrk(comma + 1, ".,") == nullptr) {
        *comma = '.';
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
        sheet_refuse(row, column, "'%.60s' is not a whole number%s", text, comma_advice(text));
    }
    return count;
}
