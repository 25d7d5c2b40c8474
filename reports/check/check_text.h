// What a check found, in words.
#pragma once

#include "reports/check/check.h"

// "sphere f32 far naive"
void comparison_add_name(struct text *out, const struct comparison *comparison);

// Why it fails, such as "false_hit is 12 in 1,000 (1.2%), over the limit of 1 in 1,000 (0.10%)".
void comparison_add_causes(struct text *out, const struct comparison *comparison,
                           const char *separator);

// `against` names where the limits came from.
void check_add_text(struct text *out, const struct check *check, const char *against);

// For a night, where each failing row also says since when: as in `earlier`, or else `tonight`.
void check_add_night_text(struct text *out, const struct check *check, const char *against,
                          const struct facts *earlier, const char *tonight);

// One test for each comparison, in the Test Anything Protocol.
void check_add_tap(struct text *out, const struct check *check, const char *against);
