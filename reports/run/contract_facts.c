#include "reports/run/contract_facts.h"

#include <stdlib.h>

char *contract_fact_key(const struct group *group, const struct kernel_results *kernel) {
    return string_format(CONTRACT_FACT "%s:%s", group->shape->name, kernel->name);
}

void contracts_record(struct facts *facts, const struct results *results) {
    for (int i = 0; i < results->count; i++) {
        const struct group *group = results->group[i];
        for (int kernel = 0; kernel < group->kernel_count; kernel++) {
            char *key = contract_fact_key(group, &group->kernel[kernel]);
            facts_set(facts, key, "%s", contract_text(group->kernel[kernel].contract).text);
            free(key);
        }
    }
}
