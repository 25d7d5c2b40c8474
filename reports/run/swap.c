// No call renames several files at once. So each name first becomes a link to DRAFT/current/NAME,
// where `current` is a link to the old files. One rename turns `current` to the new files, and
// these then take the place of their links.
#include "reports/run/swap.h"

#include "reports/base/disk.h"
#include "reports/run/facts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct swap {
    const char *draft_name; // within the folder
    const char *new_files;
    int folder, draft, old, new; // descriptors
};

// Stops at the first name for which `step` fails.
static bool for_each(const struct swap *swap, const char *list,
                     bool (*step)(const struct swap *, const char *name)) {
    char *names = string_copy(list);
    bool done = true;
    for (char *rest = names, *name; done && (name = strsep(&rest, " ")) != nullptr;) {
        done = name[0] == '\0' || step(swap, name);
    }
    free(names);
    return done;
}

static bool put_link(const struct swap *swap, const char *target, int folder, const char *name) {
    return symlinkat(target, swap->draft, "link") == 0 &&
           renameat(swap->draft, "link", folder, name) == 0;
}

static bool keep_old(const struct swap *swap, const char *name) {
    return linkat(swap->folder, name, swap->old, name, AT_SYMLINK_FOLLOW) == 0 || errno == ENOENT;
}

static bool link_to_current(const struct swap *swap, const char *name) {
    char *target = string_format("%s/current/%s", swap->draft_name, name);
    bool done = put_link(swap, target, swap->folder, name);
    free(target);
    return done;
}

static bool remove_old(const struct swap *swap, const char *name) {
    return string_has_word(swap->new_files, name) || unlinkat(swap->folder, name, 0) == 0 ||
           errno == ENOENT;
}

static bool move_new(const struct swap *swap, const char *name) {
    return renameat(swap->new, name, swap->folder, name) == 0;
}

// Where there are no links, as on FAT or SMB, the folder is for a moment part old and part new.
// Its run.csv then has format 0, which nothing reads as a run, and lists the files of both.
static bool mark_as_mixed(const struct swap *swap, const char *draft, const char *old_files) {
    struct facts facts = {};
    facts_set(&facts, "format", "0");
    facts_set(&facts, "files", "%s %s", old_files, swap->new_files);
    struct text text = {};
    facts_write(&text, &facts);
    char *path = string_format("%s/" FACTS_FILE, draft);
    bool is_written = disk_write(path, &text);
    free(path);
    text_free(&text);
    facts_free(&facts);
    return is_written && renameat(swap->draft, FACTS_FILE, swap->folder, FACTS_FILE) == 0;
}

static bool open_folder(int *descriptor, int parent, const char *name) {
    *descriptor = openat(parent, name, O_DIRECTORY | O_CLOEXEC);
    return *descriptor >= 0;
}

static bool swap_opened(const struct swap *swap, const char *draft, const char *old_files) {
    bool has_links =
        for_each(swap, old_files, keep_old) && put_link(swap, "old", swap->draft, "current");
    bool is_ready = has_links ? for_each(swap, old_files, link_to_current) &&
                                    for_each(swap, swap->new_files, link_to_current) &&
                                    put_link(swap, SWAP_NEW, swap->draft, "current")
                              : mark_as_mixed(swap, draft, old_files);
    return is_ready && for_each(swap, old_files, remove_old) &&
           for_each(swap, swap->new_files, move_new);
}

enum swap_result swap_files(const char *folder, const char *draft, const char *old_files,
                            const char *new_files) {
    struct swap swap = {strrchr(draft, '/') + 1, new_files, -1, -1, -1, -1};
    enum swap_result result = SWAP_NOT_BEGUN;
    if (open_folder(&swap.folder, AT_FDCWD, folder) && open_folder(&swap.draft, AT_FDCWD, draft) &&
        open_folder(&swap.new, swap.draft, SWAP_NEW) && mkdirat(swap.draft, "old", 0777) == 0 &&
        open_folder(&swap.old, swap.draft, "old")) {
        result = swap_opened(&swap, draft, old_files) ? SWAP_DONE : SWAP_BROKEN_OFF;
    }
    int cause = errno;
    close(swap.old);
    close(swap.new);
    close(swap.draft);
    close(swap.folder);
    errno = cause;
    return result;
}

bool swap_left_behind(const char *folder, const char *name) {
    char *path = string_format("%s/%s", folder, name);
    char target[sizeof SWAP_PREFIX] = "";
    bool is_link = readlink(path, target, sizeof target - 1) > 0;
    free(path);
    return strncmp(is_link ? target : name, SWAP_PREFIX, strlen(SWAP_PREFIX)) == 0;
}
