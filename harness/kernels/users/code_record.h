// What run.csv says of users' kernels, gathered as they are loaded for each shape and precision.
#pragma once

#include "harness/kernels/users/way.h"

// `facts` are as a way's `load` gives them. It ends the run if the same code was loaded before and
// has changed since. Any thread may call it.
void code_record_add(const struct load_job *job, const char *name, const char *options,
                     const struct facts *facts);

const struct facts *code_record_facts(void);
