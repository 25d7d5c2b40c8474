#include "reports/stored/summary_file.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/stored/budget_columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *key_name(enum key key) {
    static const char *const names[KEYS] = {"shape", "precision", "family", "kernel"};
    return names[key];
}

const char *figure_name(int figure) {
    static const char *const names[] = {"p50_ulp", "p99_ulp",  "max_ulp",
                                        "rays",    "failures", "tail"};
    return figure < OUTCOMES ? outcome_name((enum outcome)figure) : names[figure - OUTCOMES];
}

static bool is_our_column(const char *name) {
    return budget_column_called(name) >= 0;
}

const struct sheet_kind keyed_table = {is_our_column, 2, KEYED_TABLE_EXAMPLE};

double keyed_table_number(const struct sheet_row *row, int column) {
    return sheet_is_empty(row, column) ? (double)NAN : sheet_number(row, column, PRECISION_F64);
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

// In a sample's form. The caller frees it.
static char *read_conditions(const struct sheet_row *row, const int place[BUDGET_COLUMNS]) {
    struct text conditions = {};
    text_add(&conditions, sheet_text(row, place[BUDGET_PINNED]));
    if (conditions.length > 0 && strchr(conditions.bytes, '=') == nullptr) {
        sheet_refuse(row, place[BUDGET_PINNED], "expected the run's scene words, such as r=6371e3");
    }
    for (int column = BUDGET_T_MIN; column <= BUDGET_T_MAX; column++) {
        if (!sheet_is_empty(row, place[column])) {
            text_add_format(&conditions, ":%s=%s", budget_column_name(column),
                            number_exact(sheet_number(row, place[column], PRECISION_F64)).text);
        }
    }
    return conditions.bytes;
}

static bool read_contract(const struct sheet_row *row, int place, struct contract *contract) {
    if (!sheet_is_empty(row, place) && !contract_parse(sheet_text(row, place), contract)) {
        sheet_refuse(row, place, "got '%.60s'; expected a contract, such as faces=front",
                     row->cell[place]);
    }
    return !sheet_is_empty(row, place);
}

static struct summary_row read_row(const struct sheet_row *row, const int place[BUDGET_COLUMNS]) {
    struct text strings = {};
    for (int column = 0; column <= BUDGET_SAMPLE; column++) {
        const char *text = sheet_text(row, place[column]);
        text_add_bytes(&strings, text, strlen(text) + 1);
    }
    struct summary_row read = {.line = row->line, .strings = strings.bytes};
    read.conditions = read_conditions(row, place);
    read.has_contract = read_contract(row, place[BUDGET_CONTRACT], &read.contract);
    read.sample = read.strings;
    for (enum key key = 0; key < KEYS; key++) {
        read.key[key] = read.sample;
        read.sample += strlen(read.sample) + 1;
    }
    for (int figure = 0; figure < FIGURE_COLUMNS; figure++) {
        read.figure[figure] = read_figure(row, place[BUDGET_FIRST_FIGURE + figure], figure);
    }
    for (int figure = FIRST_FAILURE; figure <= LAST_FAILURE; figure++) {
        if (read.figure[figure] > 0 && !(read.figure[FIGURE_RAYS] > 0)) {
            sheet_refuse(row, place[BUDGET_FIRST_FIGURE + figure],
                         "a count is a rate of rays; say in a rays column out of how many");
        }
        read.figure[FIGURE_FAILURES] += read.figure[figure];
    }
    return read;
}

// Returns whether there are others too.
static bool find_columns(const struct sheet_row *header, int place[BUDGET_COLUMNS]) {
    bool has_others = false;
    for (int column = 0; column < BUDGET_COLUMNS; column++) {
        place[column] = -1;
    }
    for (int i = 0; i < header->count; i++) {
        int column = budget_column_called(header->cell[i]);
        if (column < 0) {
            budget_refuse_near_miss(header, i);
            has_others = true;
        } else if (place[column] >= 0) {
            sheet_refuse(header, i, "the column is repeated; keep one");
        } else {
            place[column] = i;
        }
    }
    return has_others;
}

struct summary_file summary_file_read(const char *path) {
    struct sheet *sheet = sheet_open(path, &budget_table);
    int place[BUDGET_COLUMNS];
    bool has_other_columns = find_columns(sheet_header(sheet), place);
    struct summary_file file = {};
    for (const struct sheet_row *row; (row = sheet_next_row(sheet)) != nullptr;) {
        if (has_other_columns) {
            budget_refuse_stray_numbers(row);
        }
        file.row = reallocate(file.row, (size_t)file.count + 1, sizeof *file.row);
        file.row[file.count++] = read_row(row, place);
    }
    sheet_close(sheet);
    return file;
}

void summary_file_free(struct summary_file *file) {
    for (int i = 0; i < file->count; i++) {
        free(file->row[i].strings);
        free(file->row[i].conditions);
    }
    free(file->row);
    results_free(&file->results);
    *file = (struct summary_file){};
}
