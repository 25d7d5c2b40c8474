// Finds a sheet's header, and tells its data from its titles, comments and repeated headers.
#pragma once

#include "reports/csv/cells.h"
#include "reports/csv/records.h"
#include "reports/csv/sheet.h"

struct header {
    const struct sheet_kind *kind;
    struct sheet_row row;
    char separator;
    int named_columns; // up to the last one that has a name
    struct cells cells;
    struct cells probe; // for looking into other records
};

// Reads up to the header. The caller has set `kind` and `row.sheet`.
void header_find(struct header *header, struct records *records);

// False for a record below the header that is safe to skip. One that may or may not be is refused.
bool header_takes_as_data(struct header *header, struct record record);

void header_free(struct header *header);
