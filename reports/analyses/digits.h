// Numbers with few decimal digits, for people to read and type.
#pragma once

#include "reference/cases.h"
#include "reports/base/text.h"

// x to so many significant digits, then rounded to the precision. NaN if it no longer fits.
double digits_round(enum precision precision, double x, int digits);

// The fewest that this precision reads back as x.
int digits_needed(enum precision precision, double x);

// The command that explains a case, with no more digits than it needs.
void explain_command_add(struct text *out, const struct ray_case *one, const char *kernel_options);

// Prints that, indented.
void explain_command_print(const struct ray_case *one, const char *kernel_options);
