// A folder that rayulp wrote. One that is damaged, or in a newer format, ends the program with
// status 2.
#pragma once

#include "reports/run/facts.h"
#include "reports/stored/summary_file.h"

struct stored {
    char *path;
    struct facts facts;
};

// Reads run.csv, and sees that every file it lists is there.
struct stored stored_open(const char *path);
void stored_close(struct stored *stored);

// "" if run.csv does not give it.
const char *stored_fact(const struct stored *stored, const char *key);

bool stored_has_file(const struct stored *stored, const char *name);

// The caller frees the path.
char *stored_file_path(const struct stored *stored, const char *name);

// Appends the file as it is.
void stored_add_file(struct text *out, const struct stored *stored, const char *name);

// Whether it has the five tables, as a run or a night does and an analysis does not.
bool stored_is_run(const struct stored *stored);

// Every row is whole and adds up. For a run only.
struct summary_file stored_summary(const struct stored *stored);

[[noreturn, gnu::format(printf, 2, 3)]]
void stored_refuse(const struct stored *stored, const char *format, ...);
