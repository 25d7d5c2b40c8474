// Whether the compiler and the processor give the arithmetic that docs/oracle.md assumes.
#pragma once

#include "reference/vector_set.h"

#include <float.h>

// Inputs or results, on the calling thread.
static inline bool arithmetic_flushes_subnormals(void) {
    volatile double x = DBL_MIN;
    x = x / 2;
    return x * 2 != DBL_MIN;
}

// nullptr if they do, on the calling thread. Otherwise what is wrong: "flushes subnormals to zero".
typedef const char *arithmetic_check(void);

VECTOR_DECLARE(arithmetic_check, arithmetic_fault);
