#include "reports/base/files.h"

#include "reports/base/draft.h"
#include "reports/base/fail.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void fail_writing(const char *path) {
    struct trouble trouble;
    trouble_writing(&trouble, path);
    fail_with(&trouble);
}

void file_check_ordinary(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fail(STATUS_BAD_INPUT, "cannot write %s: it is not an ordinary file", path);
    }
}

void file_check_can_write(const char *path) {
    if (!disk_can_write(path)) {
        fail_writing(path);
    }
}

void file_write(const char *path, const char *shown, const struct text *content) {
    if (!disk_write(path, content)) {
        fail_writing(shown);
    }
}

void file_make_parents(const char *path) {
    struct trouble trouble;
    if (!disk_make_parents(path, &trouble)) {
        fail_with(&trouble);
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
