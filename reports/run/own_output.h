// Tells what rayulp wrote, and so may replace, from somebody's own file.
#pragma once

enum output_kind { OUTPUT_REPORT, OUTPUT_PICTURE, OUTPUT_RENDER_TABLE };

// Whether this is an ordinary file that starts as our output of that kind does.
bool output_is_ours(const char *path, enum output_kind kind);

// Whether there is nothing at this path to lose but that.
bool output_may_replace(const char *path, enum output_kind kind);

// For --out FILE, before the work: refuses a path that cannot or may not be written.
void output_plan_file(const char *path, enum output_kind kind, bool force);
