#include "reports/stored/contracts.h"

#include "reports/stored/command_words.h"

#include <stdlib.h>

// Only a row's worst cases tell its kernel's options, and another row may have some.
static const char *options_of(const struct results *results, const char *name) {
    for (int i = 0; i < results->count; i++) {
        int kernel = group_find_kernel(results->group[i], name);
        if (kernel >= 0 && results->group[i]->kernel[kernel].options[0] != '\0') {
            return results->group[i]->kernel[kernel].options;
        }
    }
    return "";
}

// Release 0.1.0 recorded only --contract, which changed the kernel's own. That was the default for
// all but two kernels of the planes.
static char *implied_terms(const struct results *results, const struct group *group,
                           const struct kernel_results *kernel) {
    const char *options = options_of(results, kernel->name);
    char *named = words_find_value(options, "--kernel");
    char *changes = words_find_value(options, "--contract");
    bool is_generated = strstr(group->sample, ":seed=") != nullptr; // so it is no result column
    const char *what = named != nullptr ? named : is_generated ? kernel->name : "";
    bool is_plane = string_has_word("plane plane-eq", group->shape->name);
    const char *own = is_plane && strcmp(what, "naive") == 0       ? "ends=closed"
                      : is_plane && strcmp(what, "one-sided") == 0 ? "faces=front,ends=closed"
                                                                   : "ends=open";
    char *terms = changes != nullptr ? string_format("%s,%s", own, changes) : string_copy(own);
    free(named);
    free(changes);
    return terms;
}

void contracts_read(const struct stored *stored, struct results *results) {
    for (int i = 0; i < results->count; i++) {
        struct group *group = results->group[i];
        for (int j = 0; j < group->kernel_count; j++) {
            struct kernel_results *kernel = &group->kernel[j];
            char *key = contract_fact_key(group, kernel);
            const char *recorded = facts_get(&stored->facts, key);
            char *terms =
                recorded != nullptr ? string_copy(recorded) : implied_terms(results, group, kernel);
            if (!contract_parse(terms, &kernel->contract)) {
                stored_refuse(stored, "the contract of %s is '%s', which this rayulp does not know",
                              kernel->name, terms);
            }
            free(terms);
            free(key);
        }
    }
}

bool contracts_agree(const char *one, const char *other) {
    struct contract contract[2] = {};
    return contract_parse(one, &contract[0]) && contract_parse(other, &contract[1]) &&
           contract_equal(contract[0], contract[1]);
}
