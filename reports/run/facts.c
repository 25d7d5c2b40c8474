#include "reports/run/facts.h"

#include "reports/base/fail.h"
#include "reports/csv/csv.h"
#include "reports/csv/sheet.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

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

static bool is_facts_column(const char *name) {
    return strcasecmp(name, "key") == 0 || strcasecmp(name, "value") == 0;
}

struct facts facts_read(const char *folder) {
    static const struct sheet_kind kind = {is_facts_column, 2, "key,value"};
    struct facts facts = {};
    char *path = string_format("%s/" FACTS_FILE, folder);
    if (access(path, F_OK) == 0) {
        struct sheet *sheet = sheet_open(path, &kind);
        int key = sheet_need_column(sheet, "key");
        int value = sheet_need_column(sheet, "value");
        for (const struct sheet_row *row; (row = sheet_next_row(sheet)) != nullptr;) {
            facts_set(&facts, sheet_text(row, key), "%s", sheet_text(row, value));
        }
        sheet_close(sheet);
    }
    free(path);
    return facts;
}

void facts_free(struct facts *facts) {
    for (int i = 0; i < facts->count; i++) {
        free(facts->fact[i].key);
        free(facts->fact[i].value);
    }
    free(facts->fact);
    *facts = (struct facts){};
}
