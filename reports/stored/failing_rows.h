// The rows that a night's checks failed, read from what they printed. So whatever speaks of a night
// later gives the verdict that the night gave.
#pragma once

#include "reports/stored/nights.h"

// How a check's text starts a failing row, and the labelled lines under it.
#define FAILING_ROW "FAIL "
#define FAILING_SINCE "since:     "
#define FAILING_AGAINST "against:   "

// Both have the rows' names as keys, in the same order. All zero is empty.
struct failing_rows {
    struct facts causes; // between semicolons
    struct facts since;  // the first night of those in a row on which it failed
};

// Of the last of these nights, which are oldest first. There must be one.
struct failing_rows failing_rows_read(const struct stored *const *night, int count);
void failing_rows_free(struct failing_rows *rows);
