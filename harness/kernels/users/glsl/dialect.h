// Which GLSL a shader is in, and what keeps its meaning in a version that has compute shaders.
#pragma once

#include "harness/kernels/users/glsl/shader_text.h"

// The version of GLSL ES to compile it as, or 0 for desktop GLSL.
int dialect_es_version(const struct shader_text *text);

// Has the code see its own __VERSION__, and adds to the prelude what lets it define functions that
// later versions have built in.
void dialect_adapt(struct shader_text *text, struct text *prelude);
