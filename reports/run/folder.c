#include "reports/run/folder.h"

#include "reports/base/fail.h"
#include "reports/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

// What a folder holds already.
struct survey {
    bool exists;
    char *own_files; // of an earlier run, with spaces between
    int other_count;
};

static char *draft_path; // for the clean-up

static void remove_draft(void) {
    if (draft_path != nullptr) {
        file_remove_tree(draft_path);
    }
}

static char *own_files_of(const char *path) {
    struct facts facts = facts_read(path);
    const char *files =
        facts_get(&facts, "format") != nullptr ? facts_get(&facts, "files") : nullptr;
    char *list = files != nullptr ? string_format("%s " FACTS_FILE, files) : string_copy("");
    facts_free(&facts);
    return list;
}

static struct survey survey(const struct folder *folder) {
    DIR *directory = opendir(folder->path);
    if (directory == nullptr && errno != ENOENT) {
        fail(STATUS_BAD_INPUT, "--out %s: %s", folder->path, strerror(errno));
    }
    struct survey found = {.exists = directory != nullptr};
    found.own_files = found.exists && folder->force ? own_files_of(folder->path) : string_copy("");
    for (struct dirent *entry; found.exists && (entry = readdir(directory)) != nullptr;) {
        bool is_own = string_has_word(found.own_files, entry->d_name) && entry->d_type != DT_DIR;
        found.other_count +=
            !is_own && strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    }
    if (found.exists) {
        closedir(directory);
    }
    if (found.other_count > 0 && !folder->force) {
        fail(STATUS_BAD_INPUT,
             "--out %s: the folder is not empty; name a new one, or add --force to replace an "
             "earlier run in it",
             folder->path);
    }
    return found;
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

static void check_can_write(const char *path) {
    char *nearest = string_copy(path);
    char *slash = nullptr;
    while (access(nearest, F_OK) != 0 && (slash = strrchr(nearest, '/')) != nullptr) {
        slash[slash == nearest ? 1 : 0] = '\0';
    }
    if (access(access(nearest, F_OK) == 0 ? nearest : ".", W_OK | X_OK) != 0) {
        fail(STATUS_TROUBLE, "cannot write %s: %s", path, strerror(errno));
    }
    free(nearest);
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
    free(survey(folder).own_files);
    check_can_write(folder->path);
    return folder;
}

struct text *folder_add_file(struct folder *folder, const char *name) {
    if (folder->count == MAX_FILES) {
        abort();
    }
    folder->file[folder->count].name = string_copy(name);
    return &folder->file[folder->count++].content;
}

static void add_facts_file(struct folder *folder, struct facts *facts) {
    struct text names = {};
    for (int i = 0; i < folder->count; i++) {
        text_add_format(&names, "%s%s", i > 0 ? " " : "", folder->file[i].name);
    }
    facts_set(facts, "format", "%d", FORMAT_VERSION);
    facts_set(facts, "files", "%s", text_string(&names));
    facts_write(folder_add_file(folder, FACTS_FILE), facts);
    text_free(&names);
}

// The draft lies beside the folder or within it, so that a rename can put it in place.
static bool write_draft(const struct folder *folder, const char *prefix) {
    draft_path = string_format("%s.partial-%d-%lx", prefix, (int)getpid(), (long)time(nullptr));
    if (mkdir(draft_path, 0777) != 0) {
        free(draft_path);
        draft_path = nullptr;
        return false;
    }
    for (int i = 0; i < folder->count; i++) {
        char *path = string_format("%s/%s", draft_path, folder->file[i].name);
        char *shown = string_format("%s/%s", folder->path, folder->file[i].name);
        file_write(path, shown, &folder->file[i].content);
        free(path);
        free(shown);
    }
    return true;
}

static void discard_draft(void) {
    remove_draft();
    free(draft_path);
    draft_path = nullptr;
}

static bool write_draft_beside(const struct folder *folder, const char *path) {
    const char *slash = strrchr(path, '/');
    int parent_length = slash != nullptr ? (int)(slash + 1 - path) : 0;
    char *prefix = string_format("%.*s.rayulp", parent_length, path);
    bool written = write_draft(folder, prefix);
    free(prefix);
    return written;
}

[[noreturn]] static void fail_writing(const struct folder *folder) {
    fail(STATUS_TROUBLE, "cannot write %s: %s", folder->path, strerror(errno));
}

static void create(struct folder *folder) {
    file_make_parents(folder->path);
    if (!write_draft_beside(folder, folder->path)) {
        fail_writing(folder);
    }
    while (rename(draft_path, folder->path) != 0) {
        if (!folder->is_dated || (errno != ENOTEMPTY && errno != EEXIST)) {
            fail_writing(folder);
        }
        free(folder->path); // another run took the name meanwhile
        folder->path = unused_dated_path();
    }
}

// Swaps the whole folder for the draft in one step. Not for the folder that we are run from: the
// user's shell would be left in the old one.
static bool exchange(const struct folder *folder) {
    char *real = realpath(folder->path, nullptr);
    char *here = realpath(".", nullptr);
    struct stat status;
    bool done = real != nullptr && (here == nullptr || strcmp(real, here) != 0) &&
                stat(real, &status) == 0 && write_draft_beside(folder, real) &&
                chmod(draft_path, status.st_mode & 07777) == 0 &&
                renameat2(AT_FDCWD, draft_path, AT_FDCWD, real, RENAME_EXCHANGE) == 0;
    discard_draft();
    free(real);
    free(here);
    return done;
}

static void refuse_to_overwrite(const struct folder *folder, const char *own_files) {
    for (int i = 0; i < folder->count; i++) {
        char *path = string_format("%s/%s", folder->path, folder->file[i].name);
        struct stat status;
        if (lstat(path, &status) == 0 &&
            (S_ISDIR(status.st_mode) || !string_has_word(own_files, folder->file[i].name))) {
            fail(STATUS_BAD_INPUT, "%s is not from an earlier run, so --force does not replace it",
                 path);
        }
        free(path);
    }
}

// run.csv goes first and comes back last, so a folder that is part old and part new has none.
static void replace_file_by_file(const struct folder *folder, char *own_files) {
    refuse_to_overwrite(folder, own_files);
    char *prefix = string_format("%s/.rayulp", folder->path);
    int target = open(folder->path, O_DIRECTORY | O_CLOEXEC);
    int draft =
        target >= 0 && write_draft(folder, prefix) ? open(draft_path, O_DIRECTORY | O_CLOEXEC) : -1;
    if (draft < 0) {
        fail_writing(folder);
    }
    unlinkat(target, FACTS_FILE, 0);
    for (char *name; (name = strsep(&own_files, " ")) != nullptr;) {
        if (name[0] != '\0' && strchr(name, '/') == nullptr) {
            unlinkat(target, name, 0);
        }
    }
    for (int i = 0; i < folder->count; i++) {
        if (renameat(draft, folder->file[i].name, target, folder->file[i].name) != 0) {
            fail_writing(folder);
        }
    }
    close(draft);
    close(target);
    free(prefix);
}

static volatile sig_atomic_t put_off_signal;

static void put_off(int signal_number) {
    put_off_signal = signal_number;
}

void folder_commit(struct folder *folder, struct facts *facts) {
    // An interrupt waits for the few milliseconds that this takes. Blocking it would not do, since
    // any idle thread may receive it.
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
    struct sigaction earlier[COUNT_OF(signals)];
    for (int i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &(struct sigaction){.sa_handler = put_off, .sa_flags = SA_RESTART},
                  &earlier[i]);
    }
    fail_add_clean_up(remove_draft);
    add_facts_file(folder, facts);
    struct survey found = folder->is_dated ? (struct survey){} : survey(folder);
    if (!found.exists) {
        create(folder);
    } else if (found.other_count > 0 || !exchange(folder)) {
        replace_file_by_file(folder, found.own_files);
    }
    discard_draft();
    free(found.own_files);
    for (int i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &earlier[i], nullptr);
    }
    if (put_off_signal != 0) {
        raise(put_off_signal);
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
