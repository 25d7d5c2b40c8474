#include "reports/csv/header.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int MAX_ROWS_ABOVE_HEADER = 1000;
constexpr int KEPT_TITLE_BYTES = 4096;

#define SEPARATORS ",;\t"

static struct sheet_row row_at(const struct header *header, uint64_t line) {
    return (struct sheet_row){.sheet = header->row.sheet, .line = line};
}

static bool is_blank(struct record record) {
    return strspn(record.bytes, SEPARATORS " \"") >= record.length;
}

static const char *first_word(struct record record) {
    return record.bytes + strspn(record.bytes, " \"");
}

static int filled_cells(const struct cells *cells) {
    int filled = 0;
    for (int i = 0; i < cells->count; i++) {
        filled += cells->cell[i][0] != '\0';
    }
    return filled;
}

// numpy.savetxt writes a header after a #, which a spreadsheet may then put inside quotes.
static bool split_names(const struct header *header, struct cells *cells, struct record record,
                        char separator) {
    size_t skipped = record.bytes[0] == '#' ? strspn(record.bytes, "# ") : 0;
    cells_split(cells, record.bytes + skipped, record.length - skipped, separator);
    cells->cell[0] += strspn(cells->cell[0], "# ");
    int ours = 0;
    for (int i = 0; i < cells->count; i++) {
        ours += header->kind->is_our_column(cells->cell[i]);
    }
    return ours >= header->kind->least_columns;
}

static bool take_header(struct header *header, struct record record) {
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        if (split_names(header, &header->probe, record, *separator)) {
            split_names(header, &header->cells, record, *separator);
            header->separator = *separator;
            header->row = (struct sheet_row){header->row.sheet, record.line, header->cells.count,
                                             header->cells.cell};
            header->named_columns = header->row.count;
            while (header->row.cell[header->named_columns - 1][0] == '\0') {
                header->named_columns--;
            }
            return true;
        }
    }
    return false;
}

static bool probe_is_the_header(const struct header *header) {
    bool same = header->probe.count >= header->named_columns;
    for (int i = 0; same && i < header->probe.count; i++) {
        same = strcasecmp(header->probe.cell[i],
                          i < header->named_columns ? header->row.cell[i] : "") == 0;
    }
    return same;
}

// Words with spaces between may be prose that mentions some columns.
static bool probe_has_only_names(const struct header *header) {
    for (int i = 0; i < header->probe.count; i++) {
        const char *word = header->probe.cell[i];
        bool is_name = word[0] == '\0' || header->kind->is_our_column(word);
        for (int column = 0; column < header->named_columns; column++) {
            is_name |= strcasecmp(word, header->row.cell[column]) == 0;
        }
        if (!is_name) {
            return false;
        }
    }
    return true;
}

// One that is narrower or wider is harmless: the rows that go with it are refused for their length.
static bool is_another_header(struct header *header, struct record record) {
    for (const char *separator = SEPARATORS " "; *separator != '\0'; separator++) {
        if (split_names(header, &header->probe, record, *separator) &&
            header->probe.count >= header->named_columns &&
            filled_cells(&header->probe) <= header->row.count) {
            return !probe_is_the_header(header) &&
                   (*separator != ' ' || probe_has_only_names(header));
        }
    }
    return false;
}

[[noreturn]] static void refuse_another_header(const struct header *header, uint64_t line) {
    struct sheet_row row = row_at(header, line);
    sheet_refuse(&row, -1,
                 "this header differs from that in row %" PRIu64
                 "; remove the one that does not apply, or give its rows a file of their own",
                 header->row.line);
}

// Such as #DIV/0!, #N/A or ####.
static bool is_spreadsheet_error(const char *cell) {
    return strspn(cell + 1, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ") > 0;
}

// A whole row that starts with # was commented out, unless its first cell may really start so.
static bool is_comment(struct header *header, struct record record) {
    if (split_names(header, &header->probe, record, header->separator) &&
        probe_is_the_header(header)) {
        return true;
    }
    cells_split(&header->probe, record.bytes, record.length, header->separator);
    if (filled_cells(&header->probe) <= header->kind->least_columns ||
        header->probe.count < header->named_columns) {
        return true;
    }
    if (!header->kind->is_our_column(header->row.cell[0])) {
        struct sheet_row row = row_at(header, record.line);
        sheet_refuse(
            &row, 0,
            "a whole row that starts with # may be data or a comment; remove the # or the row");
    }
    return !is_spreadsheet_error(header->probe.cell[0]);
}

// A comment that lists the columns is the header only if no plain one follows.
static void prefer_plain_header(struct header *header, struct records *records) {
    uint64_t rival_line = 0;
    for (struct record record; records_next(records, header->separator, &record);) {
        bool has_hash = *first_word(record) == '#';
        if (has_hash && is_another_header(header, record)) {
            rival_line = record.line;
        } else if (!is_blank(record) && !(has_hash && is_comment(header, record))) {
            if (take_header(header, record)) {
                return;
            }
            records_put_back(records, record);
            break;
        }
    }
    if (rival_line != 0) {
        refuse_another_header(header, rival_line);
    }
}

static int numeric_cells(struct cells *cells) {
    int numbers = 0;
    for (int i = 0; i < cells->count; i++) {
        char *comma = strchr(cells->cell[i], ',');
        if (comma != nullptr) {
            *comma = '.';
        }
        numbers += number_is_written(cells->cell[i]);
    }
    return numbers;
}

// A title may hold a number, as "seed,7" does, but not a row's worth of cells with it.
static bool looks_like_data(struct header *header, const char *line) {
    cells_split(&header->probe, line, strlen(line), header->separator);
    int least = header->kind->least_columns;
    int filled = filled_cells(&header->probe);
    int numbers = numeric_cells(&header->probe);
    bool is_whole_row = header->probe.count >= header->named_columns &&
                        (filled > least || filled >= header->named_columns);
    return numbers > least || (numbers > 0 && is_whole_row);
}

// `above` has each line from the first, with a NUL after it.
static void refuse_data_above(struct header *header, const struct text *above) {
    struct sheet_row row = row_at(header, 1);
    for (size_t at = 0; at < above->length; at += strlen(above->bytes + at) + 1, row.line++) {
        const char *line = above->bytes + at;
        if (*first_word((struct record){.bytes = line}) != '#' && looks_like_data(header, line)) {
            sheet_refuse(&row, -1,
                         "this looks like data, but the header is below it, in row %" PRIu64
                         "; move the header up, or put a # before this row",
                         header->row.line);
        }
    }
}

void header_find(struct header *header, struct records *records) {
    struct text above = {};
    struct record record;
    while (records_next(records, 0, &record) && record.line <= MAX_ROWS_ABOVE_HEADER) {
        if (take_header(header, record)) {
            if (*first_word(record) == '#') {
                prefer_plain_header(header, records);
            }
            refuse_data_above(header, &above);
            text_free(&above);
            return;
        }
        text_add_bytes(&above, record.bytes,
                       record.length < KEPT_TITLE_BYTES ? record.length : KEPT_TITLE_BYTES);
        text_add_bytes(&above, "", 1);
    }
    text_free(&above);
    fail(STATUS_BAD_INPUT, "%s: found no header row; expected one like %s", records_name(records),
         header->kind->example_header);
}

// Files that were joined end to end have the header more than once.
static bool repeats_header(struct header *header, struct record record) {
    const char *name = header->row.cell[0];
    if (name[0] == '\0' || strncasecmp(first_word(record), name, strlen(name)) != 0) {
        return false;
    }
    cells_split(&header->probe, record.bytes, record.length, header->separator);
    return probe_is_the_header(header);
}

bool header_takes_as_data(struct header *header, struct record record) {
    if (is_blank(record)) {
        return false;
    }
    if (*first_word(record) != '#') {
        return !repeats_header(header, record);
    }
    if (is_another_header(header, record)) {
        refuse_another_header(header, record.line);
    }
    return !is_comment(header, record);
}

void header_free(struct header *header) {
    cells_free(&header->cells);
    cells_free(&header->probe);
}
