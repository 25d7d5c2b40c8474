#include "reports/run/folder.h"

#include "reports/base/draft.h"
#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/run/own_output.h"
#include "reports/run/swap.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

constexpr int MAX_FILES = 16;

struct folder {
    char *path;
    bool force, is_dated;
    int count;
    struct {
        char *name;
        struct text content;
    } file[MAX_FILES];
};

// What a folder holds already. The lists have spaces between their names.
struct survey {
    struct text old_files;  // of an earlier run, and links that a killed swap left
    struct text old_drafts; // that those links lead into
};

static void survey_free(struct survey *found) {
    text_free(&found->old_files);
    text_free(&found->old_drafts);
}

static char *path_within(const struct folder *folder, const char *name) {
    return string_format("%s/%s", folder->path, name);
}

static char *files_of_earlier_run(const struct folder *folder) {
    char *path = path_within(folder, FACTS_FILE);
    struct facts facts =
        output_is_ours(path, OUTPUT_FACTS) ? facts_read(folder->path) : (struct facts){};
    const char *files =
        facts_get(&facts, "format") != nullptr ? facts_get(&facts, "files") : nullptr;
    char *list = files != nullptr ? string_format("%s " FACTS_FILE, files) : string_copy("");
    facts_free(&facts);
    free(path);
    return list;
}

static void survey_entry(const struct folder *folder, const char *listed, const char *name,
                         struct survey *found) {
    char *path = path_within(folder, name);
    struct stat status;
    bool leads_somewhere = stat(path, &status) == 0;
    bool is_folder = leads_somewhere && S_ISDIR(status.st_mode);
    free(path);
    bool is_left_behind = strchr(name, ' ') == nullptr && swap_left_behind(folder->path, name);
    if (is_left_behind || (!is_folder && string_has_word(listed, name))) {
        text_add_format(is_folder ? &found->old_drafts : &found->old_files, "%s ", name);
    }
    bool holds_nothing = (is_left_behind && (is_folder || !leads_somewhere)) ||
                         strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0;
    if (!holds_nothing && !folder->force) {
        fail(STATUS_BAD_INPUT,
             "--out %s: the folder is not empty; name a new one, or add --force to replace an "
             "earlier run in it",
             folder->path);
    }
}

static struct survey survey(const struct folder *folder, DIR *directory) {
    struct survey found = {};
    char *listed = folder->force ? files_of_earlier_run(folder) : string_copy("");
    for (struct dirent *entry; (entry = readdir(directory)) != nullptr;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            survey_entry(folder, listed, entry->d_name, &found);
        }
    }
    free(listed);
    return found;
}

// nullptr if there is no such folder. Until it is closed, another run that wants it waits.
static DIR *open_locked(const struct folder *folder) {
    DIR *directory = opendir(folder->path);
    if (directory == nullptr && errno != ENOENT) {
        fail(STATUS_BAD_INPUT, "--out %s: %s", folder->path, strerror(errno));
    }
    if (directory != nullptr) {
        flock(dirfd(directory), LOCK_EX);
    }
    return directory;
}

static char *unused_dated_path(void) {
    char stamp[32];
    time_t now = time(nullptr);
    struct tm local;
    strftime(stamp, sizeof stamp, "rayulp-%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
    char *path = string_copy(stamp);
    for (int attempt = 2; access(path, F_OK) == 0; attempt++) {
        free(path);
        path = string_format("%s-%d", stamp, attempt);
    }
    return path;
}

struct folder *folder_plan(const char *path, bool force) {
    if (path != nullptr && path[0] == '\0') {
        fail(STATUS_BAD_INPUT, "--out: expected a folder, not an empty name");
    }
    struct folder *folder = allocate(1, sizeof *folder);
    folder->is_dated = path == nullptr;
    folder->path = path != nullptr ? string_copy(path) : unused_dated_path();
    folder->force = force;
    path_trim(folder->path);
    DIR *directory = folder->is_dated ? nullptr : open_locked(folder);
    if (directory != nullptr) {
        struct survey found = survey(folder, directory);
        survey_free(&found);
        closedir(directory);
    }
    file_check_can_write(folder->path);
    return folder;
}

struct text *folder_add_file(struct folder *folder, const char *name) {
    if (folder->count == MAX_FILES) {
        abort();
    }
    folder->file[folder->count].name = string_copy(name);
    return &folder->file[folder->count++].content;
}

static char *file_names(const struct folder *folder) {
    struct text names = {};
    text_add(&names, "");
    for (int i = 0; i < folder->count; i++) {
        text_add_format(&names, "%s%s", i > 0 ? " " : "", folder->file[i].name);
    }
    return names.bytes;
}

static void add_facts_file(struct folder *folder, struct facts *facts) {
    char *names = file_names(folder);
    facts_set(facts, "format", "%d", FORMAT_VERSION);
    facts_set(facts, "files", "%s", names);
    facts_write(folder_add_file(folder, FACTS_FILE), facts);
    free(names);
}

static void write_files(const struct folder *folder, const char *draft) {
    for (int i = 0; i < folder->count; i++) {
        char *path = string_format("%s/%s", draft, folder->file[i].name);
        char *shown = path_within(folder, folder->file[i].name);
        file_write(path, shown, &folder->file[i].content);
        free(path);
        free(shown);
    }
}

// False if another run took the name meanwhile.
static bool create(const struct folder *folder) {
    file_make_parents(folder->path);
    const char *draft = draft_begin(folder->path, DRAFT_PREFIX, folder->path);
    write_files(folder, draft);
    bool done = rename(draft, folder->path) == 0;
    if (!done && errno != ENOTEMPTY && errno != EEXIST) {
        fail_writing(folder->path);
    }
    draft_end();
    return done;
}

static void refuse_to_overwrite(const struct folder *folder, const char *old_files) {
    for (int i = 0; i < folder->count; i++) {
        char *path = path_within(folder, folder->file[i].name);
        if (lstat(path, &(struct stat){}) == 0 &&
            !string_has_word(old_files, folder->file[i].name)) {
            fail(STATUS_BAD_INPUT, "%s is not from an earlier run, so --force does not replace it",
                 path);
        }
        free(path);
    }
}

static void replace(const struct folder *folder, DIR *directory) {
    struct survey found = survey(folder, directory);
    refuse_to_overwrite(folder, text_string(&found.old_files));
    char *inside = path_within(folder, "");
    const char *draft = draft_begin(inside, SWAP_PREFIX, folder->path);
    char *fresh = string_format("%s/" SWAP_NEW, draft);
    if (mkdir(fresh, 0777) != 0) {
        fail_writing(folder->path);
    }
    write_files(folder, fresh);
    char *names = file_names(folder);
    swap_files(folder->path, draft, text_string(&found.old_files), names);
    for (char *rest = found.old_drafts.bytes; rest != nullptr && *rest != '\0';) {
        char *path = path_within(folder, strsep(&rest, " "));
        file_remove_tree(path);
        free(path);
    }
    draft_end();
    free(names);
    free(fresh);
    free(inside);
    survey_free(&found);
}

void folder_commit(struct folder *folder, struct facts *facts) {
    add_facts_file(folder, facts);
    DIR *directory = nullptr;
    while ((folder->is_dated || (directory = open_locked(folder)) == nullptr) && !create(folder)) {
        if (folder->is_dated) {
            free(folder->path);
            folder->path = unused_dated_path();
        }
    }
    if (directory != nullptr) {
        replace(folder, directory);
        closedir(directory);
    }
}

const char *folder_path(const struct folder *folder) {
    return folder->path;
}

void folder_free(struct folder *folder) {
    for (int i = 0; i < folder->count; i++) {
        free(folder->file[i].name);
        text_free(&folder->file[i].content);
    }
    free(folder->path);
    free(folder);
}
