// What is said to people about a shape and its parts.
#pragma once

#include "reference/cases.h"
#include "reports/base/text.h"

// F(P) and what clips it, or the points of a solid.
void shape_add_definition(struct text *out, const struct shape *shape);

// For a set of a bounded shape's forms: "the edge ab and the edge bc".
void shape_add_parts(struct text *out, const struct shape *shape, unsigned forms);

// Why an invalid case is so, as a clause: "lo is above hi on an axis".
const char *invalid_case_reason(const struct ray_case *one);
