// A diagnosis on the terminal, and in findings.csv.
#pragma once

#include "harness/analyses/diagnose/findings.h"

void diagnosis_print(const struct diagnosis *diagnosis, const struct kernel *kernel);

void diagnosis_table_add_header(struct text *out);
void diagnosis_table_add(struct text *out, const struct diagnosis *diagnosis,
                         const struct kernel *kernel);
