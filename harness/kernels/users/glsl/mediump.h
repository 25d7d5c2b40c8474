// How precise mediump and lowp are in the current OpenGL ES context.
#pragma once

#include "reports/base/text.h"

// Adds such words as "mediump has 11 bits and lowp 11". They are measured, since OpenGL can be
// asked only about vertex and fragment shaders. False if the driver would not run the probe.
[[nodiscard]] bool mediump_describe(struct text *out);
