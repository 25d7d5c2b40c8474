// The first half of explain's answer: what holds of a ray whatever kernel solves it.
#pragma once

#include "harness/engine/pipeline.h"
#include "reports/base/number.h"
#include "reports/base/text.h"

// The inputs as rounded, the exact roots or crossings, the truth under this contract, and its
// floor. Returns t*, or NaN if there is none.
double explain_truth(const struct judged_batch *judged, struct contract contract);

// Whether the contract has touch=either, and the truth hangs on that.
bool ray_is_left_open(const struct judged_batch *judged, struct contract contract);

// With the digits that tell the numbers of this precision apart. "none" for a NaN.
struct number_text exact_text(enum precision precision, long double x);

// The distance that the ray goes for each unit of t.
double direction_length(const struct ray_case *one);

// Prints the text in lines that fit the terminal, and empties it.
void paragraph_print(struct text *text, int indent);
