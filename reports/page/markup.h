// HTML and Markdown, in which users' text stays text.
#pragma once

#include "reports/base/text.h"

// As text_add_format, but the format is markup and every %s is escaped. %s and %d are all it knows.
[[gnu::format(printf, 2, 3)]]
void html(struct text *out, const char *format, ...);
[[gnu::format(printf, 2, 3)]]
void markdown(struct text *out, const char *format, ...);

// The picture as part of the page. It empties `png`.
void html_add_png(struct text *out, struct text *png, const char *description);

// A shell command, which a click selects. It empties `command`.
void html_add_command(struct text *out, struct text *command);
