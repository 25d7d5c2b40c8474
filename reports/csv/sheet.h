// Reads a CSV file as people save it. The header is the first row that names our columns, and its
// separator (comma, semicolon or tab) is the file's. Whatever is wrong ends the program with status
// 2 and a message that names the row and column.
#pragma once

#include "reference/precision.h"
#include "reports/base/text.h"

struct sheet;

// A run of rows, read in turn with other threads and then split into cells alone.
struct sheet_chunk;

// Valid until the next row is taken from the same sheet or chunk.
struct sheet_row {
    const struct sheet *sheet;
    uint64_t line;
    int count;
    char **cell; // without quotes or surrounding spaces
};

struct sheet_kind {
    bool (*is_our_column)(const char *name); // must ignore letter case
    int least_columns;                       // that a row must name to be the header
    const char *example_header;              // for the message when none does
};

// "-" is the standard input.
struct sheet *sheet_open(const char *path, const struct sheet_kind *kind);

// Call it before acting on what was read: some numbers prove ambiguous only at the end.
void sheet_close(struct sheet *sheet);

const char *sheet_name(const struct sheet *sheet);
const struct sheet_row *sheet_header(const struct sheet *sheet);

// -1 if there is none. Letter case is ignored, and a repeated name is refused.
int sheet_find_column(const struct sheet *sheet, const char *name);

// As sheet_find_column, but a missing column is refused.
int sheet_need_column(const struct sheet *sheet, const char *name);

// For one thread. nullptr at the end.
const struct sheet_row *sheet_next_row(struct sheet *sheet);

// For several: one at a time calls sheet_read_chunk, which returns how many rows it read.
struct sheet_chunk *sheet_chunk_new(const struct sheet *sheet);
void sheet_chunk_free(struct sheet_chunk *chunk);
int sheet_read_chunk(struct sheet *sheet, struct sheet_chunk *chunk, int most_rows);
const struct sheet_row *sheet_chunk_next_row(struct sheet_chunk *chunk);
double sheet_progress(const struct sheet *sheet);

// A column of -1 reads as empty.
bool sheet_is_empty(const struct sheet_row *row, int column);
const char *sheet_text(const struct sheet_row *row, int column);
double sheet_number(const struct sheet_row *row, int column, enum precision precision);
uint64_t sheet_count(const struct sheet_row *row, int column);

// "FILE: row N, column NAME: MESSAGE". With a column of -1, the whole row is at fault.
[[noreturn, gnu::format(printf, 3, 4)]]
void sheet_refuse(const struct sheet_row *row, int column, const char *format, ...);
