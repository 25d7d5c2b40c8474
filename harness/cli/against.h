// The limits that --against names.
#pragma once

#include "reports/stored/summary_file.h"

// A file with summary.csv's columns, or a run: its folder, or the summary.csv in that folder.
struct summary_file against_read(const char *path);
