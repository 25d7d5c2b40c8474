// Which code a dlopen has brought into this process: the library, and those that it links to.
#pragma once

#include "harness/kernels/users/common/loaded_code.h"

// How many the process has loaded so far.
int libraries_count(void);

// Identifies those after the first `known`. Returns nullptr, or what is wrong, which the caller
// frees.
char *libraries_identify(int known, struct loaded_code *code);
