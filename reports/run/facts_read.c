#include "reports/csv/sheet.h"
#include "reports/run/facts.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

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
