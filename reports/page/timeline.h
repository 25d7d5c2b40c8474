// What a report is about: each row of a summary, followed through the runs.
#pragma once

#include "reports/check/check.h"
#include "reports/stored/failing_rows.h"

struct track {
    struct run_row row;                // in the latest run that has it
    const struct summary_row **by_run; // nullptr where a run lacks it
};

// Tracks of one shape and precision stand together, and among them those of one family.
struct span {
    const struct track *track;
    int count;
};

struct timeline {
    int run_count, analysis_count;
    const struct stored **run, **analysis; // oldest first
    struct summary_file *summary;          // of each run; with detail where that is needed
    int track_count;
    struct track *track;
    // The verdict is a night's own if the latest run is one, and else that of a check.
    const struct stored *night;
    struct failing_rows failing; // on that night
    struct check check;          // of each track against the last run before that had it and passed
};

// It points into the list.
struct timeline timeline_of(const struct stored_list *folders);
void timeline_free(struct timeline *timeline);

struct span timeline_tracks(const struct timeline *timeline);

// Steps `part`, which starts all zero, through the stretches that agree on the keys up to `key`.
bool span_next(struct span whole, enum key key, struct span *part);

// The distinct names that a key has in some tracks, in order. The caller frees `name`.
struct name_list {
    int count;
    const char **name;
};

struct name_list span_names(struct span span, enum key key);

// Adds the name if it is new.
int name_list_place(struct name_list *names, const char *name);

// The track of the row that comparison_add_name calls so, or nullptr.
const struct track *timeline_find(const struct timeline *timeline, const char *name);
