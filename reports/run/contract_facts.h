// Records in run.csv the contract that each kernel was judged by.
#pragma once

#include "reports/run/facts.h"
#include "reports/run/results.h"

// Followed by SHAPE:KERNEL.
#define CONTRACT_FACT "contract:"

void contracts_record(struct facts *facts, const struct results *results);

// The caller frees it.
char *contract_fact_key(const struct group *group, const struct kernel_results *kernel);
