// What `bounce` found for one kernel, as CSV and in words.
#pragma once

#include "harness/analyses/bounce/cures.h"
#include "reports/base/text.h"

void bounce_table_add_header(struct text *out);
void bounce_table_add(struct text *out, const struct kernel *kernel, const char *family,
                      const struct trials *trials);

// Adds a line to `advice`, which says what to use.
void bounce_summary_print(const char *kernel, const struct trials *trials, struct text *advice);
