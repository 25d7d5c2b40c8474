#include "reports/stored/failing_rows.h"

#include "reports/base/fail.h"

#include <stdlib.h>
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
static const char *first_night(const char *name, const struct stored *const *night,
                               struct failing_rows *read, int place) {
    for (;; place--) {
        const char *since = facts_get(&read[place].since, name);
        if (since != nullptr) {
            return since;
        }
        if (place == 0 || !night_failed(night[place - 1])) {
            return stored_name(night[place]);
        }
        if (read[place - 1].causes.count == 0) {
            read[place - 1] = read_night(night[place - 1]);
        }
        if (facts_get(&read[place - 1].causes, name) == nullptr) {
            return stored_name(night[place]);
        }
    }
}

struct failing_rows failing_rows_read(const struct stored *const *night, int count) {
    struct failing_rows *read = allocate((size_t)count, sizeof *read);
    read[count - 1] = read_night(night[count - 1]);
    struct failing_rows rows = {};
    for (int i = 0; i < read[count - 1].causes.count; i++) {
        struct fact row = read[count - 1].causes.fact[i];
        facts_set(&rows.causes, row.key, "%s", row.value);
        facts_set(&rows.since, row.key, "%s", first_night(row.key, night, read, count - 1));
    }
    for (int i = 0; i < count; i++) {
        failing_rows_free(&read[i]);
    }
    free(read);
    return rows;
}

void failing_rows_free(struct failing_rows *rows) {
    facts_free(&rows->causes);
    facts_free(&rows->since);
}
