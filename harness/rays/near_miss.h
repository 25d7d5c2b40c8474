// A column of a cases file that was meant as one of the optional ones would be ignored, and change
// the truth.
#pragma once

#include "reports/csv/sheet.h"

// For a column that is none of ours. It returns if the name is like none of them either.
void near_miss_refuse(const struct sheet_row *header, int column);
