// Sees that everything which a shader reads from outside has a value. It would otherwise read zero.
#pragma once

#include "harness/kernels/users/common/worker_loop.h"

#include <epoxy/gl.h>

// Sets the current program's uniforms from `settings`, each NAME=VALUES, which end with nullptr. It
// refuses the shader if the call reaches one that has no value. `code` is the program's source.
void uniforms_set(const struct worker_loop *loop, GLuint program, const char *code,
                  char **settings);
