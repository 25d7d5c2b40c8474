// The contract that each kernel of a run was judged by, kept in run.csv.
#pragma once

#include "reports/run/contract_facts.h"
#include "reports/stored/stored.h"

// Sets each kernel's contract. The kernels' options must have been read.
void contracts_read(const struct stored *stored, struct results *results);

// Whether two recorded contracts mean the same.
bool contracts_agree(const char *one, const char *other);
