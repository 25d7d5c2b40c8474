// Whether rounding the inputs can account for a kernel's hit.
#pragma once

#include "reference/cases.h"
#include "reference/contract.h"

// Whether moving each of the ray's and shape's numbers by up to `ulps` gives a case whose t* is
// within `tolerance` of the finite t. Zeros and bounds stay, as in floor.h. A yes comes from a case
// that was solved; a no holds to first order. The case must not be invalid.
bool nearby_case_hits(const struct ray_case *one, struct contract contract, double ulps, double t,
                      double tolerance);
