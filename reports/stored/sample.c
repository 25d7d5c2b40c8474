#include "reports/stored/sample.h"

#include "reports/base/number.h"

#include <stdlib.h>
#include <string.h>

void sample_add_parts(struct facts *parts, const char *sample) {
    char *copy = string_copy(sample);
    for (char *rest = copy, *part; (part = strsep(&rest, ": ")) != nullptr;) {
        const char *key = strsep(&part, "=");
        const char *origin = facts_get(parts, SAMPLE_ORIGIN);
        if (part != nullptr) {
            facts_set(parts, key, "%s", part);
        } else if (key[0] != '\0') {
            facts_set(parts, SAMPLE_ORIGIN, "%s%s%s", origin != nullptr ? origin : "",
                      origin != nullptr ? ":" : "", key);
        }
    }
    free(copy);
}

// A budget has its numbers as they were typed, and a sample has them rounded.
static bool is_same_number(const char *one, const char *other, enum precision precision) {
    double x = 0;
    double y = 0;
    return strcmp(one, other) == 0 || (number_read(one, precision, &x) == nullptr &&
                                       number_read(other, precision, &y) == nullptr && x == y);
}

static bool is_same_list(const char *one, const char *other, enum precision precision) {
    char *copy[] = {string_copy(one), string_copy(other)};
    char *rest[] = {copy[0], copy[1]};
    bool is_same = true;
    while (is_same && rest[0] != nullptr && rest[1] != nullptr) {
        is_same = is_same_number(strsep(&rest[0], ","), strsep(&rest[1], ","), precision);
    }
    is_same = is_same && rest[0] == nullptr && rest[1] == nullptr;
    free(copy[0]);
    free(copy[1]);
    return is_same;
}

static const char *value_of(const struct facts *parts, const char *key) {
    const char *value = facts_get(parts, key);
    return value != nullptr            ? value
           : strcmp(key, "t_min") == 0 ? "0"
           : strcmp(key, "t_max") == 0 ? "inf"
                                       : "not set";
}

// Generated rays are alike in every shard, and a file's need not be. A budget is for any source.
static bool may_differ(const char *key, const struct facts *limits) {
    bool is_budget = facts_get(limits, SAMPLE_ORIGIN) == nullptr;
    return strcmp(key, "seed") == 0 || (strcmp(key, SAMPLE_ORIGIN) == 0 && is_budget) ||
           (strcmp(key, "shard") == 0 && (is_budget || facts_get(limits, "seed") != nullptr));
}

char *sample_difference(const struct facts *run, const struct facts *limits,
                        enum precision precision) {
    for (int i = 0; i < run->count + limits->count; i++) {
        const char *key = i < run->count ? run->fact[i].key : limits->fact[i - run->count].key;
        if (!may_differ(key, limits) &&
            !is_same_list(value_of(run, key), value_of(limits, key), precision)) {
            return string_format("%s is %s in the run, and %s in the limits", key,
                                 value_of(run, key), value_of(limits, key));
        }
    }
    return nullptr;
}
