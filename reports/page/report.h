// The report, as one self-contained page or as a short summary for a CI job.
#pragma once

#include "reports/page/timeline.h"

// What each starts with, by which an earlier report is known.
#define PAGE_OPENING "<!DOCTYPE html><html lang=\"en\" class=\"rayulp\">"
#define MARKDOWN_OPENING "## rayulp report"

void report_add_page(struct text *out, const struct timeline *timeline);
void report_add_markdown(struct text *out, const struct timeline *timeline);
