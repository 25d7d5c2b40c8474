// A table for the terminal, with columns as wide as they need to be.
#pragma once

#include "reports/base/text.h"

// Set `align` and leave the rest zero.
struct terminal_table {
    const char *align; // a letter for each column: l for left, r for right
    struct text cells;
    int count;
};

// Cells fill the rows in turn.
[[gnu::format(printf, 2, 3)]]
void terminal_table_add(struct terminal_table *table, const char *format, ...);

// A whole row of cells, with | between them.
void terminal_table_add_row(struct terminal_table *table, const char *cells);

// Prints it on the standard output, indented, and empties it.
void terminal_table_print(struct terminal_table *table);
