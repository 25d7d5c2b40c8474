// Which GLSL a shader is in, and what keeps its meaning in a version that has compute shaders.
#pragma once

#include "harness/kernels/users/glsl/shader_text.h"

// Settles the version of a text that names none, and has the code see its own __VERSION__. The
// prelude has its definitions, and gets what lets it define functions that are built in later.
void dialect_adapt(struct shader_text *text, struct text *prelude);

// After that: the version of GLSL ES to compile it as, or 0 for desktop GLSL.
int dialect_es_version(const struct shader_text *text);
