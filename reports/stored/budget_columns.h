// The columns of a budget, and what to say of one that is none of them. Were that ignored, its
// limits would be too.
#pragma once

#include "reports/stored/summary_file.h"

enum budget_column {
    BUDGET_SAMPLE = KEYS, // the keys come first
    BUDGET_FIRST_FIGURE,
    BUDGET_T_MIN = BUDGET_FIRST_FIGURE + FIGURE_COLUMNS,
    BUDGET_T_MAX,
    BUDGET_PINNED,
    BUDGET_CONTRACT,
    BUDGET_COLUMNS,
};

// As keyed_table, but a header may have as few as one name right.
extern const struct sheet_kind budget_table;

const char *budget_column_name(int column);

// Letter case is ignored, and a space may stand for an underscore. -1 if it is none of ours.
int budget_column_called(const char *name);

// For a column of the header that is none of ours.
void budget_refuse_near_miss(const struct sheet_row *header, int place);

// Refuses a number in a column that is none of ours.
void budget_refuse_stray_numbers(const struct sheet_row *row);
