// Compiles a user's C or C++ into a shared library, apart from everything of ours.
#pragma once

#include "harness/kernels/lineup.h"

// The value of --compiler, or else of $CC or $CXX. nullptr if there is none.
const char *compiler_chosen(const struct kernel_request *request);

// A memory file that holds the library, and lasts as long as the program. Nothing is compiled
// twice. After a compile error, which the compiler has shown, it returns -1.
int compiler_build(const struct kernel_request *request, const struct shape *shape,
                   enum precision precision);

// The child that runs the compiler, in a temporary folder.
#define COMPILER_ROLE "compile"
int compiler_main(int socket, char **arguments);
