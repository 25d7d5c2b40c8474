#include "reports/base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool disk_can_write(const char *path) {
    char *nearest = string_copy(path);
    char *slash = nullptr;
    while (!is_folder(nearest) && (slash = strrchr(nearest, '/')) != nullptr) {
        slash[slash == nearest ? 1 : 0] = '\0';
    }
    bool can = access(is_folder(nearest) ? nearest : ".", W_OK | X_OK) == 0;
    free(nearest);
    return can;
}

static bool write_whole(int file, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = TEMP_FAILURE_RETRY(write(file, bytes, length));
        if (written < 0) {
            return false;
        }
        bytes += written;
        length -= (size_t)written;
    }
    return fsync(file) == 0;
}

bool disk_write(const char *path, const struct text *content) {
    // Writing past this limit would raise SIGXFSZ, and end a program that uses the library.
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && content->length > limit.rlim_cur) {
        errno = EFBIG;
        return false;
    }
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) {
        return false;
    }
    bool is_written = write_whole(file, content->bytes, content->length);
    return close(file) == 0 && is_written;
}

bool disk_make_parents(const char *path, struct trouble *trouble) {
    char *prefix = string_copy(path);
    bool done = true;
    for (char *slash = strchr(prefix + strspn(prefix, "/"), '/');
         done && slash != nullptr && slash[strspn(slash, "/")] != '\0';
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        done = mkdir(prefix, 0777) == 0 || errno == EEXIST ||
               trouble_set(trouble, STATUS_TROUBLE, "cannot make the folder %s: %s", prefix,
                           strerror(errno));
        *slash = '/';
    }
    free(prefix);
    return done;
}

char *disk_make_draft(const char *path, const char *prefix) {
    // Process ids and clocks repeat across containers and nodes. mkdtemp would ignore the umask.
    uint64_t random = 0;
    if (getentropy(&random, sizeof random) != 0) {
        return nullptr;
    }
    const char *slash = strrchr(path, '/');
    char *made = string_format("%.*s%s%016" PRIx64, slash != nullptr ? (int)(slash + 1 - path) : 0,
                               path, prefix, random);
    if (mkdir(made, 0777) != 0) {
        free(made);
        return nullptr;
    }
    return made;
}

void path_trim(char *path) {
    for (char *end = strchr(path, '\0') - 1; end > path && *end == '/'; end--) {
        *end = '\0';
    }
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
