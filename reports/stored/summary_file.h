// Reads a file with summary.csv's columns: a run's own summary, or a budget that someone wrote.
#pragma once

#include "reports/csv/sheet.h"
#include "reports/run/results.h"

enum key { KEY_SHAPE, KEY_PRECISION, KEY_FAMILY, KEY_KERNEL, KEYS };

// The outcomes are the first figures.
enum figure {
    FIGURE_P50 = OUTCOMES,
    FIGURE_P99,
    FIGURE_MAX,
    FIGURE_RAYS,
    FIGURE_COLUMNS,
    FIGURE_FAILURES = FIGURE_COLUMNS, // the sum of the four kinds, which no file holds
    FIGURE_TAIL,                      // the hits beyond each edge of the ulp histogram
    FIGURES,
};

static inline bool figure_is_ulp(int figure) {
    return figure >= FIGURE_P50 && figure <= FIGURE_MAX;
}

// What is empty or absent in the file is "" or NaN here. A double holds counts up to 9e15 exactly.
struct summary_row {
    const char *key[KEYS];
    const char *sample;
    char *conditions; // a budget's interval and pinned scene, in a sample's form
    bool has_contract;
    struct contract contract;
    const uint64_t *ulp_count; // a baseline's histogram, or nullptr
    double figure[FIGURES];
    uint64_t line;
    char *strings; // holds the keys and the sample
};

struct summary_file {
    int count;
    struct summary_row *row;
    struct results results; // what the rows sum up, if stored_add_detail has read it
};

const char *key_name(enum key key);
const char *figure_name(int figure);

// For every table whose rows start with the four keys.
extern const struct sheet_kind keyed_table;
#define KEYED_TABLE_EXAMPLE "shape,precision,family,kernel,rays,false_hit,p99_ulp"

// NaN for an empty cell.
double keyed_table_number(const struct sheet_row *row, int column);

// Whatever is wrong ends the program with status 2.
struct summary_file summary_file_read(const char *path);
void summary_file_free(struct summary_file *file);
