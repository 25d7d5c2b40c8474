#include "reports/base/files.h"

#include "reports/base/draft.h"
#include "reports/base/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void fail_writing(const char *path) {
    fail(STATUS_TROUBLE, "cannot write %s: %s", path, strerror(errno));
}

void file_check_ordinary(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fail(STATUS_BAD_INPUT, "cannot write %s: it is not an ordinary file", path);
    }
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void file_check_can_write(const char *path) {
    char *nearest = string_copy(path);
    char *slash = nullptr;
    while (!is_folder(nearest) && (slash = strrchr(nearest, '/')) != nullptr) {
        slash[slash == nearest ? 1 : 0] = '\0';
    }
    if (access(is_folder(nearest) ? nearest : ".", W_OK | X_OK) != 0) {
        fail_writing(path);
    }
    free(nearest);
}

void file_write(const char *path, const char *shown, const struct text *content) {
    FILE *file = fopen(path, "we");
    if (file == nullptr ||
        fwrite(text_string(content), 1, content->length, file) != content->length ||
        fflush(file) != 0 || fsync(fileno(file)) != 0 || fclose(file) != 0) {
        fail_writing(shown);
    }
}

void file_replace(const char *path, const struct text *content) {
    file_check_ordinary(path);
    file_make_parents(path);
    char *existing = realpath(path, nullptr);
    const char *target = existing != nullptr ? existing : path;
    char *written = string_format("%s/file", draft_begin(target, DRAFT_PREFIX, path));
    file_write(written, path, content);
    struct stat status;
    if (stat(target, &status) == 0) {
        chmod(written, status.st_mode & 0777);
    }
    if (rename(written, target) != 0) {
        fail_writing(path);
    }
    draft_end();
    free(written);
    free(existing);
}

void path_trim(char *path) {
    for (char *end = strchr(path, '\0') - 1; end > path && *end == '/'; end--) {
        *end = '\0';
    }
}

void file_make_parents(const char *path) {
    char *prefix = string_copy(path);
    for (char *slash = strchr(prefix + strspn(prefix, "/"), '/');
         slash != nullptr && slash[strspn(slash, "/")] != '\0'; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST) {
            fail(STATUS_TROUBLE, "cannot make the folder %s: %s", prefix, strerror(errno));
        }
        *slash = '/';
    }
    free(prefix);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

[[noreturn]] static void fail_stdout(void) {
    fail(STATUS_TROUBLE, "cannot write to the standard output: %s", strerror(errno));
}

void stdout_write(struct text *text) {
    if (fwrite(text_string(text), 1, text->length, stdout) != text->length) {
        fail_stdout();
    }
    text->length = 0;
}

void stdout_finish(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_stdout();
    }
}
