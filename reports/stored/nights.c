#include "reports/stored/nights.h"

#include "reports/base/fail.h"
#include "reports/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

void stored_list_add(struct stored_list *list, const char *path) {
    list->stored = reallocate(list->stored, (size_t)list->count + 1, sizeof *list->stored);
    list->stored[list->count++] = stored_open(path);
}

void stored_list_free(struct stored_list *list) {
    for (int i = 0; i < list->count; i++) {
        stored_close(&list->stored[i]);
    }
    free(list->stored);
    *list = (struct stored_list){};
}

#define DATE_PATTERN "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"

static int is_night(const struct dirent *entry) {
    return fnmatch(DATE_PATTERN "?(.+([0-9]))", entry->d_name, FNM_EXTMATCH) == 0;
}

void nights_add(struct stored_list *list, const char *history) {
    struct dirent **entry = nullptr;
    int count = scandir(history, &entry, is_night, versionsort);
    if (count < 0 && errno != ENOENT) {
        fail(STATUS_BAD_INPUT, "%s: expected a folder: %s", history, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        char *path = string_format("%s/%s", history, entry[i]->d_name);
        stored_list_add(list, path);
        free(path);
        free(entry[i]);
    }
    free(entry);
}

const char *stored_name(const struct stored *stored) {
    const char *slash = strrchr(stored->path, '/');
    return slash != nullptr ? slash + 1 : stored->path;
}

bool stored_is_night(const struct stored *stored) {
    return stored_has_file(stored, NIGHT_CHECK_FILE);
}

bool night_failed(const struct stored *night) {
    return strcmp(stored_fact(night, "verdict"), "failed") == 0;
}

bool night_was_accepted(const struct stored *night) {
    return strcmp(stored_fact(night, "verdict"), "accepted") == 0;
}

static double rays_of(const struct stored *night) {
    return strtod(stored_fact(night, "rays"), nullptr);
}

// A history from release 0.1.0 may hold nights that passed on fewer rays.
bool night_replaces(const struct stored *night, const struct stored *baseline) {
    return !night_failed(night) && (baseline == nullptr || night_was_accepted(night) ||
                                    rays_of(night) >= rays_of(baseline));
}

// The lock is on a file, since NFS shares no lock on a folder between machines.
void history_lock(const char *history) {
    char *path = string_format("%s/.lock", history);
    file_make_parents(path);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX) != 0) {
        fail(STATUS_TROUBLE, "cannot lock %s: %s", path, strerror(errno));
    }
    free(path);
}
