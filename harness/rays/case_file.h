// Reads a cases file. Whatever is wrong ends the program with status 2.
#pragma once

#include "harness/kernels/lineup.h"
#include "reports/csv/sheet.h"

// What the command line says of rows that do not say it themselves.
struct case_defaults {
    const struct shape *shape; // nullptr if none was named: then a sphere, if the columns fit one
    bool is_precision_named;
    enum precision precision;
    const char *t_min, *t_max; // as typed; nullptr for 0 and infinity
};

struct case_file {
    struct sheet *sheet;
    struct case_defaults defaults;
    int shape_column, precision_column;
    int column[SHAPES][MAX_COLUMNS]; // for each shape that may occur; -1 if absent
    int result_count;
    int result_column[MAX_KERNELS];
    const char *result_name[MAX_KERNELS];
};

struct case_file *case_file_open(const char *path, const struct case_defaults *defaults);
void case_file_close(struct case_file *file);

// `results` gets one answer for each result: column.
void case_file_read_row(const struct case_file *file, const struct sheet_row *row,
                        struct ray_case *one, struct answer *results);

// Reads --t-min and --t-max, as typed or nullptr, into a case's two bounds.
void interval_read(const char *t_min, const char *t_max, enum precision precision,
                   double bounds[2]);
