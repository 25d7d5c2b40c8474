// What rounding the inputs did to the truth, before any kernel saw them.
#pragma once

#include "harness/engine/pipeline.h"
#include "reference/typed/typed_truth.h"

// Prints a paragraph if the numbers as typed have another truth than the case: under the contract
// that is shown, or failing that under a kernel's.
void explain_typed(const struct ray_case *one, const struct typed_numbers *typed,
                   struct contract shown, const struct lineup *lineup);
