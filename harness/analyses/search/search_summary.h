#pragma once

#include "reports/run/results.h"

// Prints the worst cases of a search: a table, and for each kernel the commands that explain them.
void search_summary_print(const struct results *results);
