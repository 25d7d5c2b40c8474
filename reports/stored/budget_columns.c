#include "reports/stored/budget_columns.h"

#include "reports/base/fail.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int LONGEST_NAME = 16;

const char *budget_column_name(int column) {
    static const char *const conditions[] = {"t_min", "t_max", "pinned", "contract"};
    return column < KEYS             ? key_name((enum key)column)
           : column == BUDGET_SAMPLE ? "sample"
           : column < BUDGET_T_MIN   ? figure_name(column - BUDGET_FIRST_FIGURE)
                                     : conditions[column - BUDGET_T_MIN];
}

int budget_column_called(const char *name) {
    for (int column = 0; column < BUDGET_COLUMNS; column++) {
        const char *ours = budget_column_name(column);
        size_t i = 0;
        while (ours[i] != '\0' &&
               ours[i] == (name[i] == ' ' ? '_' : tolower((unsigned char)name[i]))) {
            i++;
        }
        if (ours[i] == '\0' && name[i] == '\0') {
            return column;
        }
    }
    return -1;
}

// How many letters must be added, dropped or changed to make one name the other.
static int edits_between(const char *written, const char *ours) {
    int length = (int)strlen(ours);
    int edits[LONGEST_NAME];
    for (int i = 0; i <= length; i++) {
        edits[i] = i;
    }
    for (; *written != '\0'; written++) {
        int diagonal = edits[0]++;
        for (int i = 1; i <= length; i++) {
            int changed = diagonal + (tolower((unsigned char)*written) != ours[i - 1]);
            int moved = 1 + (edits[i] < edits[i - 1] ? edits[i] : edits[i - 1]);
            diagonal = edits[i];
            edits[i] = changed < moved ? changed : moved;
        }
    }
    return edits[length];
}

void budget_refuse_near_miss(const struct sheet_row *header, int place) {
    const char *name = header->cell[place];
    for (int column = 0; column < BUDGET_COLUMNS; column++) {
        const char *ours = budget_column_name(column);
        bool is_cut_short = strlen(name) >= 3 && strncasecmp(name, ours, strlen(name)) == 0;
        if (is_cut_short || edits_between(name, ours) <= (int)strlen(ours) / 4) {
            sheet_refuse(header, place, "expected %s; rename the column", ours);
        }
    }
    if (strcasestr(name, "fail") != nullptr || strcasestr(name, "false") != nullptr) {
        sheet_refuse(header, place,
                     "expected false_hit, false_miss, wrong_root or non_finite; rename the column");
    }
    if (strcasestr(name, "ulp") != nullptr) {
        sheet_refuse(header, place, "expected p50_ulp, p99_ulp or max_ulp; rename the column");
    }
}

static bool matches(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// The figure that people mean by such a name, or -1.
static int figure_meant(const char *name) {
    static const struct {
        const char *pattern;
        int figure;
    } meanings[] = {
        {"*miss*", OUTCOME_FALSE_MISS},
        {"*hit*", OUTCOME_FALSE_HIT},
        {"*root*", OUTCOME_WRONG_ROOT},
        {"@(*finite*|nan*|inf?(s))", OUTCOME_NON_FINITE},
        {"@(*max*|*worst*|?(p)100?(%))", FIGURE_MAX},
        {"@(*median*|*mean*|*average*|avg*|?([pq])[1-6][0-9]?(%|th))", FIGURE_P50},
        {"@(*percentile*|*err*|?([pq])[7-9][0-9]*)", FIGURE_P99},
    };
    for (int i = 0; i < COUNT_OF(meanings); i++) {
        if (matches(meanings[i].pattern, name)) {
            return meanings[i].figure;
        }
    }
    return -1;
}

// A phrase is more likely a title above the header.
static bool may_be_column(const char *name) {
    return budget_column_called(name) >= 0 ||
           (strchr(name, ' ') == nullptr && figure_meant(name) >= 0);
}

const struct sheet_kind budget_table = {may_be_column, 2, KEYED_TABLE_EXAMPLE};

static const char *nearest_column(const char *name) {
    if (figure_meant(name) >= 0) {
        return figure_name(figure_meant(name));
    }
    const char *nearest = figure_name(FIGURE_RAYS);
    for (int figure = FIRST_FAILURE; figure <= FIGURE_MAX; figure++) {
        if (figure != OUTCOME_UNJUDGED &&
            edits_between(name, figure_name(figure)) < edits_between(name, nearest)) {
            nearest = figure_name(figure);
        }
    }
    return nearest;
}

// As 4, 1e-3, inf, 1,000, 0.5% and <= 8 ulp do.
static bool looks_like_number(const char *cell) {
    const char *start = cell + strspn(cell, "<= ");
    char *end = nullptr;
    (void)strtod(start, &end);
    return end > start && matches("*([0-9,. ])?(%|ulp|ulps)", end);
}

void budget_refuse_stray_numbers(const struct sheet_row *row) {
    const struct sheet_row *header = sheet_header(row->sheet);
    for (int place = 0; place < row->count; place++) {
        const char *name = header->cell[place];
        bool is_row_index = place == 0 && name[0] == '\0'; // as pandas and R write
        if (budget_column_called(name) < 0 && !is_row_index &&
            looks_like_number(row->cell[place]) && !matches("@(note|comment)*", name)) {
            sheet_refuse(row, place,
                         "no limit has this name, and the nearest is %s; rename the column, to "
                         "note if it is no limit",
                         nearest_column(name));
        }
    }
}
