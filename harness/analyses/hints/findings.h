// A convention that explains a kernel's wrong answers, and the words for it.
#pragma once

#include "harness/kernels/kernel.h"
#include "harness/rays/family.h"
#include "reports/base/text.h"

// The place of a file's rays among the families.
constexpr int INPUT = FAMILIES;

struct finding {
    const struct kernel *kernel;
    unsigned families; // as bits
    struct contract contract;
    bool needs_unit;
};

// The findings are for one lineup. Kernels that only need unit directions share a paragraph.
void findings_tell(struct text *out, const struct finding *found, int count);
