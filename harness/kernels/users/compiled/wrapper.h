// A user's C or C++ file, with what makes a kernel library of it.
#pragma once

#include "harness/kernels/users/common/call.h"

// With `call` the library exports CALL_SYMBOL. Without, it exports whichever of the shapes' symbols
// the file defines, and is the same for every shape and precision. The caller frees the text.
char *c_wrap(const char *path, const char *call, const struct shape *shape,
             enum precision precision);
