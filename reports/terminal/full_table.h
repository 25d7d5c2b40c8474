// summary.csv on the terminal: a row for every family and kernel.
#pragma once

#include "reports/run/results.h"

void full_table_print(const struct results *results);

// As in "sphere, f32: 6 families of 1,000 rays".
void section_print_title(const struct run_section *section);
