#include "harness/rays/near_miss.h"

#include "reports/base/fail.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// Where `name` goes on after spelling `word`, whatever its case and punctuation; nullptr if it
// does not spell it.
static const char *past_word(const char *name, const char *word) {
    for (; *word != '\0'; name++) {
        if (tolower((unsigned char)*name) == *word) {
            word++;
        } else if (*name == '\0' || isalnum((unsigned char)*name)) {
            return nullptr;
        }
    }
    return name;
}

static bool spells(const char *name, const char *word) {
    const char *rest = past_word(name, word);
    return rest != nullptr && rest[strspn(rest, "_-. ")] == '\0';
}

// As "ray.tMax" and "t_max (m)" have tmax, and "point_max" has not.
static bool has_word(const char *name, const char *word) {
    for (const char *at = name; *at != '\0'; at++) {
        const char *rest =
            at == name || !isalnum((unsigned char)at[-1]) ? past_word(at, word) : nullptr;
        if (rest != nullptr && !isalnum((unsigned char)*rest)) {
            return true;
        }
    }
    return false;
}

void near_miss_refuse(const struct sheet_row *header, int column) {
    static const struct {
        const char *written, *meant;
    } near_misses[] = {
        {"tmin", "t_min"},           {"tmax", "t_max"},        {"mint", "t_min"},
        {"maxt", "t_max"},           {"tnear", "t_min"},       {"tfar", "t_max"},
        {"mindistance", "t_min"},    {"maxdistance", "t_max"}, {"shape", "shape"},
        {"shapes", "shape"},         {"prec", "precision"},    {"precision", "precision"},
        {"precisions", "precision"},
    };
    const char *name = header->cell[column];
    for (int i = 0; i < COUNT_OF(near_misses); i++) {
        const char *meant = near_misses[i].meant;
        bool is_absent_bound =
            strncmp(meant, "t_", 2) == 0 && sheet_find_column(header->sheet, meant) < 0;
        if ((is_absent_bound ? has_word : spells)(name, near_misses[i].written)) {
            sheet_refuse(header, column, "expected %s; rename the column", meant);
        }
    }
    const char *colon = strchr(name, ':');
    if (colon != nullptr && strncasecmp(name, "result", strlen("result")) == 0) {
        sheet_refuse(header, column, "expected result:NAME; rename the column");
    }
}
