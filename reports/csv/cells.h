// The one scanner of CSV: where a cell ends, and a record's cells.
#pragma once

#include "reports/base/text.h"

// A cell is quoted if it starts with a quote. Up to the closing one it may hold separators, line
// endings and doubled quotes. A quote anywhere else is an ordinary character.
struct cell_span {
    const char *end;            // the next separator outside the quotes, or the NUL
    const char *open, *close;   // the quotes; nullptr for one that is not there
    bool has_text_after_quotes; // as in "5" ball
};

// It knows nothing of line endings: one before `end`, outside the quotes, ends the record.
struct cell_span cell_scan(const char *start, char separator);

// All zero is ready for use.
struct cells {
    char **cell; // without quotes or surrounding spaces
    int count;
    int capacity;
    struct text bytes;
};

void cells_split(struct cells *cells, const char *bytes, size_t length, char separator);
void cells_free(struct cells *cells);
