// The charts of an analysis's table.
#pragma once

#include "reports/base/text.h"

// Adds nothing for a table that has none. `file` is the last part of `path`, and `severity`
// names the ratio that a sweep's steps are in, such as "radius/altitude".
void analysis_charts_add(struct text *out, const char *path, const char *file,
                         const char *severity);
