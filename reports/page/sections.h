// The parts of the page.
#pragma once

#include "reports/page/timeline.h"

void section_verdict(struct text *out, const struct timeline *timeline);
void section_analyses(struct text *out, const struct timeline *timeline);
void section_sources(struct text *out, const struct timeline *timeline);

// Each of these is for one shape and precision.
typedef void scene_section(struct text *out, const struct timeline *timeline, struct span scene);
scene_section section_overview, section_errors, section_silhouette, section_worst, section_trends;
