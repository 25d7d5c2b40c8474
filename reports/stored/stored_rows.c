#include "reports/stored/stored_rows.h"

#include "reports/csv/case_text.h"

#include <stdlib.h>

constexpr int MAX_OWN_COLUMNS = 8;

struct reading {
    const struct sheet_row *row;
    int key[KEYS];
    int column[MAX_OWN_COLUMNS]; // where the kind's columns are
    struct group *group;
    struct kernel_results *kernel;
    const struct shape *shape; // whose inputs are at `input`
    int input[MAX_COLUMNS];
};

struct row_kind {
    void (*take)(struct reading *reading);
    const char *column[MAX_OWN_COLUMNS];
};

static uint64_t count_at(const struct reading *reading, int column) {
    return sheet_count(reading->row, reading->column[column]);
}

static double number_at(const struct reading *reading, int column) {
    return keyed_table_number(reading->row, reading->column[column]);
}

static void take_histogram(struct reading *reading) {
    double hi = number_at(reading, 0);
    if (!(hi > 0) || ulp_bin_edges(ulp_bin(hi)).hi != hi) {
        sheet_refuse(reading->row, reading->column[0], "this is not the edge of a bin");
    }
    reading->kernel->ulp_count[ulp_bin(hi)] += count_at(reading, 1);
}

static void take_silhouette(struct reading *reading) {
    // Any margin between the edges tells the band; the outermost have an infinite one.
    double lo = number_at(reading, 0);
    double hi = number_at(reading, 1);
    int band = margin_band(isinf(lo) ? hi : isinf(hi) ? lo : (lo + hi) / 2);
    reading->group->band_rays[band] = count_at(reading, 2);
    reading->kernel->false_hits[band] += count_at(reading, 3);
    reading->kernel->false_misses[band] += count_at(reading, 4);
}

static void take_pair(struct reading *reading) {
    int other = group_find_kernel(reading->group, sheet_text(reading->row, reading->column[0]));
    if (other < 0) {
        sheet_refuse(reading->row, reading->column[0], "summary.csv has no such kernel");
    }
    reading->kernel->disagree[other] = count_at(reading, 1);
}

// The kernel's options stand between the precision and the case, which starts with its interval or
// its origin. Nothing after that can look like either, though the options may.
static char *options_in(const struct reading *reading, int place, const double *value) {
    const char *start = strstr(sheet_text(reading->row, place), " --precision ");
    start = start != nullptr ? strchr(start + strlen(" --precision "), ' ') : nullptr;
    const char *case_start = case_has_default_interval(value) ? " o=" : " --t-min=";
    const char *end = nullptr;
    for (const char *at = start; at != nullptr && (at = strstr(at, case_start)) != nullptr; at++) {
        end = at;
    }
    if (end == nullptr) {
        sheet_refuse(reading->row, place, "this is not an explain command");
    }
    return string_format("%.*s", end > start ? (int)(end - start - 1) : 0, start + 1);
}

static void read_inputs(struct reading *reading, double *value) {
    const struct shape *shape = reading->group->shape;
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (reading->shape != shape) {
            reading->input[column] =
                sheet_need_column(reading->row->sheet, shape_case_column(shape, column)->name);
        }
        value[column] = sheet_number(reading->row, reading->input[column], PRECISION_F64);
    }
    reading->shape = shape;
}

static void take_worst(struct reading *reading) {
    enum outcome outcome = 0;
    while (strcmp(outcome_name(outcome), sheet_text(reading->row, reading->column[0])) != 0) {
        if (++outcome == OUTCOMES) {
            sheet_refuse(reading->row, reading->column[0], "this is not an outcome");
        }
    }
    struct worst_case one = {.ray = count_at(reading, 1),
                             .t = number_at(reading, 2),
                             .t_exact = number_at(reading, 3),
                             .ulp = number_at(reading, 4),
                             .margin = number_at(reading, 5)};
    read_inputs(reading, one.value);
    worst_offer(&reading->kernel->worst[outcome], outcome, &one);
    if (reading->kernel->options[0] == '\0') {
        free(reading->kernel->options);
        reading->kernel->options = options_in(reading, reading->column[6], one.value);
    }
}

const struct row_kind histogram_rows = {take_histogram, {"ulp_hi", "count"}};
const struct row_kind silhouette_rows = {
    take_silhouette, {"margin_lo", "margin_hi", "rays", "false_hit", "false_miss"}};
const struct row_kind pairs_rows = {take_pair, {"other", "disagree"}};
const struct row_kind worst_rows = {take_worst,
                                    {"outcome", "ray", "t", "t_exact", "ulp", "margin", "explain"}};

static bool is_of_group(const struct reading *reading, const struct group *group) {
    const struct sheet_row *row = reading->row;
    return strcmp(sheet_text(row, reading->key[KEY_FAMILY]), group->family) == 0 &&
           strcmp(sheet_text(row, reading->key[KEY_SHAPE]), group->shape->name) == 0 &&
           strcmp(sheet_text(row, reading->key[KEY_PRECISION]), precision_name(group->precision)) ==
               0;
}

static void find_kernel(struct reading *reading, const struct results *results) {
    bool found = is_of_group(reading, reading->group); // nearly always that of the row before
    for (int i = 0; i < results->count && !found; i++) {
        reading->group = results->group[i];
        found = is_of_group(reading, reading->group);
    }
    const char *name = sheet_text(reading->row, reading->key[KEY_KERNEL]);
    int kernel = found ? group_find_kernel(reading->group, name) : -1;
    if (kernel < 0) {
        sheet_refuse(reading->row, -1, "summary.csv has no such row, so the folder is damaged");
    }
    reading->kernel = &reading->group->kernel[kernel];
}

int stored_rows_read(const struct stored *stored, const char *file, const struct row_kind *kind,
                     struct results *results) {
    char *path = stored_file_path(stored, file);
    struct sheet *sheet = sheet_open(path, &keyed_table);
    struct reading reading = {.group = results->group[0]};
    for (enum key key = 0; key < KEYS; key++) {
        reading.key[key] = sheet_need_column(sheet, key_name(key));
    }
    for (int i = 0; kind->column[i] != nullptr; i++) {
        reading.column[i] = sheet_need_column(sheet, kind->column[i]);
    }
    int rows = 0;
    for (; (reading.row = sheet_next_row(sheet)) != nullptr; rows++) {
        find_kernel(&reading, results);
        kind->take(&reading);
    }
    sheet_close(sheet);
    free(path);
    return rows;
}
