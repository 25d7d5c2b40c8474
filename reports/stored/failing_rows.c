#include "reports/stored/failing_rows.h"

#include <string.h>

static const char *after(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : nullptr;
}

// A row's causes are the lines from its name to its first label. It may fail several checks.
static struct failing_rows read_night(const struct stored *night) {
    struct failing_rows rows = {};
    struct text printed = {};
    stored_add_file(&printed, night, NIGHT_CHECK_FILE);
    const char *name = nullptr;
    for (char *rest = printed.bytes, *line; (line = strsep(&rest, "\n")) != nullptr;) {
        if (after(line, FAILING_ROW) != nullptr) {
            name = after(line, FAILING_ROW);
        } else if (name == nullptr || after(line, "  ") == nullptr ||
                   after(line, "  " FAILING_AGAINST) != nullptr) {
            name = nullptr;
        } else if (after(line, "  " FAILING_SINCE) != nullptr) {
            facts_set(&rows.since, name, "%s", after(line, "  " FAILING_SINCE));
        } else {
            const char *so_far = facts_get(&rows.causes, name);
            facts_set(&rows.causes, name, "%s%s%s", so_far != nullptr ? so_far : "",
                      so_far != nullptr ? "; " : "", after(line, "  "));
        }
    }
    text_free(&printed);
    return rows;
}

// A night from release 0.1.0 does not say since when, so the nights before it are asked.
struct failing_rows failing_rows_read(const struct stored *const *night, int count) {
    struct failing_rows rows = read_night(night[count - 1]);
    struct failing_rows before = {};
    if (rows.since.count < rows.causes.count && count > 1 && night_failed(night[count - 2])) {
        before = failing_rows_read(night, count - 1);
    }
    struct facts since = {};
    for (int i = 0; i < rows.causes.count; i++) {
        const char *name = rows.causes.fact[i].key;
        const char *first = facts_get(&rows.since, name);
        first = first != nullptr ? first : facts_get(&before.since, name);
        facts_set(&since, name, "%s", first != nullptr ? first : stored_name(night[count - 1]));
    }
    failing_rows_free(&before);
    facts_free(&rows.since);
    rows.since = since;
    return rows;
}

void failing_rows_free(struct failing_rows *rows) {
    facts_free(&rows->causes);
    facts_free(&rows->since);
}
