#include "reports/stored/stored.h"

#include "reference/shape.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/base/number.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void stored_refuse(const struct stored *stored, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = string_format_list(format, arguments);
    va_end(arguments);
    fail(STATUS_BAD_INPUT, "%s: the folder is damaged: %s", stored->path, cause);
}

const char *stored_fact(const struct stored *stored, const char *key) {
    const char *value = facts_get(&stored->facts, key);
    return value != nullptr ? value : "";
}

char *stored_file_path(const struct stored *stored, const char *name) {
    return string_format("%s/%s", stored->path, name);
}

static void check_format(const struct stored *stored) {
    uint64_t format = 0;
    if (stored->facts.count == 0) {
        fail(STATUS_BAD_INPUT, "%s: not a run folder, or a damaged one: it has no " FACTS_FILE,
             stored->path);
    }
    if (!count_read(stored_fact(stored, "format"), &format) || format == 0) {
        stored_refuse(stored, FACTS_FILE " gives no format version");
    }
    if (format > FORMAT_VERSION) {
        fail(STATUS_BAD_INPUT,
             "%s: the folder has format version %" PRIu64
             ", and this rayulp reads up to %d; use a newer rayulp",
             stored->path, format, FORMAT_VERSION);
    }
}

// A table ends with a line ending, so one that does not was cut short.
static void check_file(const struct stored *stored, const char *name) {
    char *path = stored_file_path(stored, name);
    if (strchr(name, '/') != nullptr) {
        stored_refuse(stored, FACTS_FILE " lists %s, which is not in it", name);
    }
    FILE *file = fopen(path, "re");
    if (file == nullptr) {
        stored_refuse(stored, "%s: %s", name, strerror(errno));
    }
    if (strstr(name, ".csv") != nullptr &&
        (fseek(file, -1, SEEK_END) != 0 || fgetc(file) != '\n')) {
        stored_refuse(stored, "%s is cut short", name);
    }
    fclose(file);
    free(path);
}

static void check_files(const struct stored *stored) {
    char *names = string_copy(stored_fact(stored, "files"));
    if (names[0] == '\0') {
        stored_refuse(stored, FACTS_FILE " lists no files");
    }
    check_file(stored, FACTS_FILE);
    for (char *rest = names, *name; (name = strsep(&rest, " ")) != nullptr;) {
        check_file(stored, name);
    }
    free(names);
}

struct stored stored_open(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        fail(STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    }
    if (!S_ISDIR(status.st_mode)) {
        fail(STATUS_BAD_INPUT, "%s: expected a run folder, not a file", path);
    }
    struct stored stored = {.path = string_copy(path), .facts = facts_read(path)};
    path_trim(stored.path);
    check_format(&stored);
    check_files(&stored);
    return stored;
}

void stored_close(struct stored *stored) {
    facts_free(&stored->facts);
    free(stored->path);
}

bool stored_has_file(const struct stored *stored, const char *name) {
    return string_has_word(stored_fact(stored, "files"), name);
}

void stored_add_file(struct text *out, const struct stored *stored, const char *name) {
    char *path = stored_file_path(stored, name);
    FILE *file = fopen(path, "re");
    char piece[BUFSIZ];
    while (file != nullptr && !feof(file) && !ferror(file)) {
        text_add_bytes(out, piece, fread(piece, 1, sizeof piece, file));
    }
    if (file == nullptr || ferror(file)) {
        stored_refuse(stored, "%s: %s", name, strerror(errno));
    }
    fclose(file);
    free(path);
}

bool stored_is_run(const struct stored *stored) {
    return stored_has_file(stored, "summary.csv");
}

static bool is_whole_row(const struct summary_row *row) {
    double rays = 0;
    for (enum outcome outcome = 0; outcome < OUTCOMES; outcome++) {
        rays += floor(row->figure[outcome]);
    }
    return rays == row->figure[FIGURE_RAYS] && rays < 0x1p53 &&
           shape_find(row->key[KEY_SHAPE]) != nullptr &&
           precision_find(row->key[KEY_PRECISION], &(enum precision){}) &&
           row->key[KEY_FAMILY][0] != '\0' && row->key[KEY_KERNEL][0] != '\0' &&
           row->sample[0] != '\0';
}

struct summary_file stored_summary(const struct stored *stored) {
    if (!stored_is_run(stored)) {
        fail(STATUS_BAD_INPUT, "%s: expected the folder of a run, and this is that of a %s",
             stored->path, stored_fact(stored, "kind"));
    }
    char *path = stored_file_path(stored, "summary.csv");
    struct summary_file summary = summary_file_read(path);
    free(path);
    if (summary.count == 0) {
        stored_refuse(stored, "summary.csv has no rows");
    }
    for (int i = 0; i < summary.count; i++) {
        if (!is_whole_row(&summary.row[i])) {
            stored_refuse(stored, "row %" PRIu64 " of summary.csv is incomplete or does not add up",
                          summary.row[i].line);
        }
    }
    return summary;
}
