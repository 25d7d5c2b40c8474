// The filter is built once for each stage, with -DFILTER_STAGE=narrow, wide or careful.
//
//   narrow   f32 cases: two limbs, and products of inputs are known to be exact
//   wide     f64 cases: two limbs, and the shape's well-conditioned discriminant
//   careful  what those leave: three limbs, and exact zeros are recognised
#pragma once

#include "reference/vector_set.h"

enum { STAGE_narrow, STAGE_wide, STAGE_careful };

constexpr bool IS_NARROW = PASTE(STAGE, FILTER_STAGE) == STAGE_narrow;
constexpr bool IS_WIDE = PASTE(STAGE, FILTER_STAGE) == STAGE_wide;
constexpr bool IS_CAREFUL = PASTE(STAGE, FILTER_STAGE) == STAGE_careful;

// Scales every error bound. A test shrinks it, to show that wrong bounds would be noticed.
#ifndef FILTER_BOUND_SCALE
#define FILTER_BOUND_SCALE 1.0
#endif
