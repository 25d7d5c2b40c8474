// A history: a folder with a run folder for each night, named 2027-01-31, 2027-01-31.2 and so on.
#pragma once

#include "reports/stored/stored.h"

// What a night's check printed.
#define NIGHT_CHECK_FILE "check.txt"

// Followed by a night's name, the sample of the worst cases that it kept.
#define KEPT_SAMPLE "kept:"

// All zero is empty.
struct stored_list {
    int count;
    struct stored *stored;
};

void stored_list_add(struct stored_list *list, const char *path);
void stored_list_free(struct stored_list *list);

// Adds the history's nights, oldest first. A folder that does not exist has none.
void nights_add(struct stored_list *list, const char *history);

// The last part of its path.
const char *stored_name(const struct stored *stored);

bool stored_is_night(const struct stored *stored);
bool night_failed(const struct stored *night);
bool night_was_accepted(const struct stored *night);

// Whether a night takes over as the baseline from the one so far, which may be nullptr.
bool night_replaces(const struct stored *night, const struct stored *baseline);

// Waits until no other command is adding to the history, and keeps them out until the program ends.
void history_lock(const char *history);
