// The program's answer. The library links one of its own instead.
#include "reports/base/fail.h"

void memory_exhausted(void) {
    fail(STATUS_TROUBLE, "out of memory");
}
