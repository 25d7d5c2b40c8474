#include "reports/stored/summary_file.h"

#include "reports/base/fail.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The columns are the keys, the sample and the figures.
enum { SAMPLE = KEYS, FIRST_FIGURE, COLUMNS = FIRST_FIGURE + FIGURE_COLUMNS, LONGEST_NAME = 16 };

const char *key_name(enum key key) {
    static const char *const names[KEYS] = {"shape", "precision", "family", "kernel"};
    return names[key];
}

const char *figure_name(int figure) {
    static const char *const names[] = {"p50_ulp", "p99_ulp", "max_ulp", "rays", "failures"};
    return figure < OUTCOMES ? outcome_name((enum outcome)figure) : names[figure - OUTCOMES];
}

static const char *column_name(int column) {
    return column < KEYS      ? key_name((enum key)column)
           : column == SAMPLE ? "sample"
                              : figure_name(column - FIRST_FIGURE);
}

// Letter case is ignored, and a space may stand for an underscore. -1 if it is none of ours.
static int column_called(const char *name) {
    for (int column = 0; column < COLUMNS; column++) {
        const char *ours = column_name(column);
        size_t i = 0;
        while (ours[i] != '\0' &&
               ours[i] == (name[i] == ' ' ? '_' : tolower((unsigned char)name[i]))) {
            i++;
        }
        if (ours[i] == '\0' && name[i] == '\0') {
            return column;
        }
    }
    return -1;
}

static bool is_our_column(const char *name) {
    return column_called(name) >= 0;
}

const struct sheet_kind keyed_table = {is_our_column, 2,
                                       "shape,precision,family,kernel,rays,false_hit,p99_ulp"};

double keyed_table_number(const struct sheet_row *row, int column) {
    return sheet_is_empty(row, column) ? (double)NAN : sheet_number(row, column, PRECISION_F64);
}

// How many letters must be added, dropped or changed to make one name the other.
static int edits_between(const char *written, const char *ours) {
    int length = (int)strlen(ours);
    int edits[LONGEST_NAME];
    for (int i = 0; i <= length; i++) {
        edits[i] = i;
    }
    for (; *written != '\0'; written++) {
        int diagonal = edits[0]++;
        for (int i = 1; i <= length; i++) {
            int changed = diagonal + (tolower((unsigned char)*written) != ours[i - 1]);
            int moved = 1 + (edits[i] < edits[i - 1] ? edits[i] : edits[i - 1]);
            diagonal = edits[i];
            edits[i] = changed < moved ? changed : moved;
        }
    }
    return edits[length];
}

// A misspelt column would be ignored, and its limits with it.
static void refuse_near_miss(const struct sheet_row *header, int place) {
    const char *name = header->cell[place];
    for (int column = 0; column < COLUMNS; column++) {
        const char *ours = column_name(column);
        bool is_cut_short = strlen(name) >= 3 && strncasecmp(name, ours, strlen(name)) == 0;
        if (is_cut_short || edits_between(name, ours) <= (int)strlen(ours) / 4) {
            sheet_refuse(header, place, "expected %s; rename the column", ours);
        }
    }
    if (strcasestr(name, "fail") != nullptr || strcasestr(name, "false") != nullptr) {
        sheet_refuse(header, place,
                     "expected false_hit, false_miss, wrong_root or non_finite; rename the column");
    }
    if (strcasestr(name, "ulp") != nullptr) {
        sheet_refuse(header, place, "expected p50_ulp, p99_ulp or max_ulp; rename the column");
    }
}

// As 100.000 is, which would make every limit in the row a thousand times as loose.
static bool may_be_grouped(const char *number) {
    const char *point = strchr(number, '.');
    return point != nullptr && point > number && point - number <= 3 && number[0] != '0' &&
           strspn(point + 1, "0123456789") == 3 && point[4] == '\0';
}

static double read_figure(const struct sheet_row *row, int place, int figure) {
    if (sheet_is_empty(row, place)) {
        return (double)NAN;
    }
    double x = sheet_number(row, place, PRECISION_F64);
    if (!figure_is_ulp(figure) && may_be_grouped(row->cell[place])) {
        sheet_refuse(row, place,
                     "'%.60s' may be thousands or a fraction; write it without grouping",
                     row->cell[place]);
    }
    if (!(x >= 0) || (figure == FIGURE_RAYS && (x != floor(x) || isinf(x)))) {
        sheet_refuse(row, place, "got '%.60s'; expected a %snumber that is not negative",
                     row->cell[place], figure == FIGURE_RAYS ? "whole " : "");
    }
    return x;
}

static struct summary_row read_row(const struct sheet_row *row, const int place[COLUMNS]) {
    struct text strings = {};
    for (int column = 0; column <= SAMPLE; column++) {
        const char *text = sheet_text(row, place[column]);
        text_add_bytes(&strings, text, strlen(text) + 1);
    }
    struct summary_row read = {.line = row->line, .strings = strings.bytes};
    read.sample = read.strings;
    for (enum key key = 0; key < KEYS; key++) {
        read.key[key] = read.sample;
        read.sample += strlen(read.sample) + 1;
    }
    for (int figure = 0; figure < FIGURE_COLUMNS; figure++) {
        read.figure[figure] = read_figure(row, place[FIRST_FIGURE + figure], figure);
    }
    for (int figure = FIRST_FAILURE; figure <= LAST_FAILURE; figure++) {
        if (read.figure[figure] > 0 && !(read.figure[FIGURE_RAYS] > 0)) {
            sheet_refuse(row, place[FIRST_FIGURE + figure],
                         "a count is a rate of rays; say in a rays column out of how many");
        }
        read.figure[FIGURE_FAILURES] += read.figure[figure];
    }
    return read;
}

static void find_columns(const struct sheet_row *header, int place[COLUMNS]) {
    for (int column = 0; column < COLUMNS; column++) {
        place[column] = -1;
    }
    for (int i = 0; i < header->count; i++) {
        int column = column_called(header->cell[i]);
        if (column < 0) {
            refuse_near_miss(header, i);
        } else if (place[column] >= 0) {
            sheet_refuse(header, i, "the column is repeated; keep one");
        } else {
            place[column] = i;
        }
    }
}

struct summary_file summary_file_read(const char *path) {
    struct sheet *sheet = sheet_open(path, &keyed_table);
    int place[COLUMNS];
    find_columns(sheet_header(sheet), place);
    struct summary_file file = {};
    for (const struct sheet_row *row; (row = sheet_next_row(sheet)) != nullptr;) {
        file.row = reallocate(file.row, (size_t)file.count + 1, sizeof *file.row);
        file.row[file.count++] = read_row(row, place);
    }
    sheet_close(sheet);
    return file;
}

void summary_file_free(struct summary_file *file) {
    for (int i = 0; i < file->count; i++) {
        free(file->row[i].strings);
    }
    free(file->row);
    *file = (struct summary_file){};
}
