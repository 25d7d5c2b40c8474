#include "reports/run/earlier_run.h"

#include "reports/run/facts.h"

#include <csv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define HEADER "key,value"

struct reading {
    struct facts facts;
    char *key; // of the row being read; nullptr before its first cell
    int cells;
};

static void take_cell(void *cell, size_t, void *context) {
    struct reading *reading = context;
    if (reading->cells == 0) {
        reading->key = string_copy(cell);
    } else if (reading->cells == 1 && string_has_word("format files", reading->key)) {
        facts_set(&reading->facts, reading->key, "%s", (const char *)cell);
    }
    reading->cells++;
}

static void end_row(int, void *context) {
    struct reading *reading = context;
    free(reading->key);
    *reading = (struct reading){.facts = reading->facts};
}

static struct facts read_facts(FILE *file) {
    struct reading reading = {};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    char block[4096];
    size_t length = fread(block, 1, sizeof block, file);
    bool is_ours = length >= strlen(HEADER) && memcmp(block, HEADER, strlen(HEADER)) == 0;
    while (is_ours && csv_parse(&parser, block, length, take_cell, end_row, &reading) == length &&
           length == sizeof block && !ferror(file) && !feof(file)) {
        length = fread(block, 1, sizeof block, file);
    }
    csv_fini(&parser, take_cell, end_row, &reading);
    csv_free(&parser);
    return reading.facts;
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
