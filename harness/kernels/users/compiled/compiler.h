// Compiles a user's C or C++ into a shared library, apart from everything of ours.
#pragma once

#include "harness/kernels/lineup.h"

// Whether it is a .h file, which may be C or C++, and its flags do not tell which.
bool compiler_decides_language(const struct kernel_request *request);

// The value of --compiler, or else of $CC or $CXX. nullptr if there is none.
const char *compiler_chosen(const struct kernel_request *request);

// A memory file that holds the library, and lasts as long as the program. Nothing is compiled
// twice. After a compile error, which the compiler has shown, it returns -1.
int compiler_build(const struct kernel_request *request, const struct shape *shape,
                   enum precision precision);

// The child that runs the compiler, in a temporary folder. Its arguments are the descriptor for the
// library, the language for -x, the number of words in the compiler's name, those words, and all
// the flags but -shared and -o.
#define COMPILER_ROLE "compile"
#define LANGUAGE_OF_COMPILER "ask"
int compiler_main(int socket, char **arguments);
