#include "reports/run/earlier_run.h"

#include "reports/run/facts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define HEADER "key,value"

// Without its quotes. False at the end of the file.
static bool read_row(FILE *file, struct text *row) {
    row->length = 0;
    text_add(row, "");
    int c = 0;
    for (bool is_quoted = false;
         (c = getc(file)) != EOF && (is_quoted || (c != '\n' && c != '\r'));) {
        is_quoted ^= c == '"';
        text_add_bytes(row, &(char){(char)c}, c != '"');
    }
    return c != EOF || row->length > 0;
}

static struct facts read_facts(FILE *file) {
    struct facts facts = {};
    struct text row = {};
    char start[sizeof HEADER] = "";
    bool is_ours = fgets(start, sizeof start, file) != nullptr && strcmp(start, HEADER) == 0;
    while (is_ours && read_row(file, &row)) {
        char *rest = row.bytes;
        const char *key = strsep(&rest, ",");
        if (rest != nullptr && string_has_word("format files", key)) {
            facts_set(&facts, key, "%s", strsep(&rest, ","));
        }
    }
    text_free(&row);
    return facts;
}

char *earlier_run_files(const char *folder) {
    char *path = string_format("%s/" FACTS_FILE, folder);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : nullptr;
    free(path);
    struct facts facts = {};
    if (file != nullptr) {
        facts = read_facts(file);
        fclose(file);
    }
    const char *files =
        facts_get(&facts, "format") != nullptr ? facts_get(&facts, "files") : nullptr;
    char *list = files != nullptr ? string_format("%s " FACTS_FILE, files) : string_copy("");
    facts_free(&facts);
    return list;
}
