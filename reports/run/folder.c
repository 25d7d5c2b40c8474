#include "reports/run/folder.h"

#include "reference/memory.h"
#include "reports/base/disk.h"
#include "reports/run/earlier_run.h"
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
    struct folder_user user;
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
    bool holds_something;
};

static void survey_free(struct survey *found) {
    text_free(&found->old_files);
    text_free(&found->old_drafts);
}

static char *path_within(const struct folder *folder, const char *name) {
    return string_format("%s/%s", folder->path, name);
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
    found->holds_something |= !holds_nothing;
}

// The caller frees what was found, even if the folder may not be used.
static bool survey(const struct folder *folder, DIR *directory, struct survey *found,
                   struct trouble *trouble) {
    char *listed = folder->force ? earlier_run_files(folder->path) : string_copy("");
    for (struct dirent *entry; (entry = readdir(directory)) != nullptr;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            survey_entry(folder, listed, entry->d_name, found);
        }
    }
    free(listed);
    return !found->holds_something || folder->force ||
           trouble_set(trouble, STATUS_BAD_INPUT,
                       "%s %s: the folder is not empty; name a new one, or add %s to replace an "
                       "earlier run in it",
                       folder->user.path_word, folder->path, folder->user.force_word);
}

// Gives nullptr if there is no such folder. Until it is closed, another run that wants it waits.
static bool open_locked(const struct folder *folder, DIR **directory, struct trouble *trouble) {
    *directory = folder->is_dated ? nullptr : opendir(folder->path);
    if (*directory != nullptr) {
        flock(dirfd(*directory), LOCK_EX);
    }
    return *directory != nullptr || folder->is_dated || errno == ENOENT ||
           trouble_set(trouble, STATUS_BAD_INPUT, "%s %s: %s", folder->user.path_word, folder->path,
                       strerror(errno));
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

static bool may_be_used(const struct folder *folder, struct trouble *trouble) {
    DIR *directory = nullptr;
    bool may = open_locked(folder, &directory, trouble);
    if (directory != nullptr) {
        struct survey found = {};
        may = survey(folder, directory, &found, trouble);
        survey_free(&found);
        closedir(directory);
    }
    return may && (disk_can_write(folder->path) || trouble_writing(trouble, folder->path));
}

struct folder *folder_try_plan(const char *path, bool force, struct folder_user user,
                               struct trouble *trouble) {
    if (path != nullptr && path[0] == '\0') {
        trouble_set(trouble, STATUS_BAD_INPUT, "%s: expected a folder, not an empty name",
                    user.path_word);
        return nullptr;
    }
    struct folder *folder = allocate(1, sizeof *folder);
    folder->is_dated = path == nullptr;
    folder->path = path != nullptr ? string_copy(path) : unused_dated_path();
    folder->force = force;
    folder->user = user;
    path_trim(folder->path);
    if (!may_be_used(folder, trouble)) {
        folder_free(folder);
        return nullptr;
    }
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

static bool write_files(const struct folder *folder, const char *draft, struct trouble *trouble) {
    bool done = true;
    for (int i = 0; done && i < folder->count; i++) {
        char *path = string_format("%s/%s", draft, folder->file[i].name);
        char *shown = path_within(folder, folder->file[i].name);
        done = disk_write(path, &folder->file[i].content) || trouble_writing(trouble, shown);
        free(path);
        free(shown);
    }
    return done;
}

static char *make_draft(const struct folder *folder, const char *beside, const char *prefix,
                        struct trouble *trouble) {
    if (folder->user.before_writing != nullptr) {
        folder->user.before_writing();
    }
    char *draft = disk_make_draft(beside, prefix);
    if (draft == nullptr) {
        trouble_writing(trouble, folder->path);
    }
    return draft;
}

// False with no trouble if another run took the name meanwhile.
static bool create(const struct folder *folder, struct trouble *trouble) {
    char *draft = disk_make_parents(folder->path, trouble)
                      ? make_draft(folder, folder->path, DRAFT_PREFIX, trouble)
                      : nullptr;
    if (draft == nullptr) {
        return false;
    }
    bool done = write_files(folder, draft, trouble) &&
                (rename(draft, folder->path) == 0 ||
                 (errno != ENOTEMPTY && errno != EEXIST && trouble_writing(trouble, folder->path)));
    file_remove_tree(draft);
    free(draft);
    return done;
}

static bool overwrites_only_old(const struct folder *folder, const char *old_files,
                                struct trouble *trouble) {
    bool is_safe = true;
    for (int i = 0; is_safe && i < folder->count; i++) {
        char *path = path_within(folder, folder->file[i].name);
        is_safe = lstat(path, &(struct stat){}) != 0 ||
                  string_has_word(old_files, folder->file[i].name) ||
                  trouble_set(trouble, STATUS_BAD_INPUT,
                              "%s is not from an earlier run, so %s does not replace it", path,
                              folder->user.force_word);
        free(path);
    }
    return is_safe;
}

static bool swap_in(const struct folder *folder, const char *old_files, struct trouble *trouble) {
    char *inside = path_within(folder, "");
    char *draft = make_draft(folder, inside, SWAP_PREFIX, trouble);
    free(inside);
    if (draft == nullptr) {
        return false;
    }
    char *fresh = string_format("%s/" SWAP_NEW, draft);
    char *names = file_names(folder);
    enum swap_result result = SWAP_NOT_BEGUN;
    if (mkdir(fresh, 0777) == 0 && write_files(folder, fresh, trouble)) {
        result = swap_files(folder->path, draft, old_files, names);
    }
    if (result != SWAP_DONE && trouble->message == nullptr) {
        trouble_writing(trouble, folder->path);
    }
    if (result != SWAP_BROKEN_OFF) {
        file_remove_tree(draft);
    }
    free(names);
    free(fresh);
    free(draft);
    return result == SWAP_DONE;
}

static bool replace(const struct folder *folder, DIR *directory, struct trouble *trouble) {
    struct survey found = {};
    bool done = survey(folder, directory, &found, trouble) &&
                overwrites_only_old(folder, text_string(&found.old_files), trouble) &&
                swap_in(folder, text_string(&found.old_files), trouble);
    for (char *rest = found.old_drafts.bytes; done && rest != nullptr && *rest != '\0';) {
        char *path = path_within(folder, strsep(&rest, " "));
        file_remove_tree(path);
        free(path);
    }
    survey_free(&found);
    return done;
}

bool folder_try_commit(struct folder *folder, struct facts *facts, struct trouble *trouble) {
    add_facts_file(folder, facts);
    *trouble = (struct trouble){};
    for (DIR *directory = nullptr; open_locked(folder, &directory, trouble);) {
        if (directory != nullptr) {
            bool done = replace(folder, directory, trouble);
            closedir(directory);
            return done;
        }
        if (create(folder, trouble) || trouble->message != nullptr) {
            break;
        }
        if (folder->is_dated) {
            free(folder->path);
            folder->path = unused_dated_path();
        }
    }
    return trouble->message == nullptr;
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
