#include "reports/run/facts.h"

#include "reference/memory.h"
#include "reports/csv/csv.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static struct fact *find(const struct facts *facts, const char *key) {
    for (int i = 0; i < facts->count; i++) {
        if (strcmp(facts->fact[i].key, key) == 0) {
            return &facts->fact[i];
        }
    }
    return nullptr;
}

void facts_set(struct facts *facts, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *value = string_format_list(format, arguments);
    va_end(arguments);
    struct fact *fact = find(facts, key);
    if (fact == nullptr) {
        facts->fact = reallocate(facts->fact, (size_t)facts->count + 1, sizeof *facts->fact);
        fact = &facts->fact[facts->count++];
        *fact = (struct fact){.key = string_copy(key)};
    }
    free(fact->value);
    fact->value = value;
}

const char *facts_get(const struct facts *facts, const char *key) {
    const struct fact *fact = find(facts, key);
    return fact != nullptr ? fact->value : nullptr;
}

void facts_write(struct text *out, const struct facts *facts) {
    text_add(out, "key,value\n");
    for (int i = 0; i < facts->count; i++) {
        csv_add_text(out, facts->fact[i].key);
        csv_add_text(out, facts->fact[i].value);
        csv_end_row(out);
    }
}

void facts_free(struct facts *facts) {
    for (int i = 0; i < facts->count; i++) {
        free(facts->fact[i].key);
        free(facts->fact[i].value);
    }
    free(facts->fact);
    *facts = (struct facts){};
}
