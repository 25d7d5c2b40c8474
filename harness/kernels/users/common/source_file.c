#include "harness/kernels/users/common/source_file.h"

#include "reports/base/fail.h"
#include "reports/base/text.h"
#include "reports/run/facts.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A library's version, as in libhit.so.1.2, counts as part of the ending.
static const char *ending_of(const char *name) {
    const char *version = strstr(name, ".so.");
    if (version != nullptr && version[3 + strspn(version + 3, ".0123456789")] == '\0') {
        return version;
    }
    return strrchr(name, '.');
}

bool source_file_ends_in(const char *path, const char *endings) {
    const char *name = basename(path);
    const char *start = ending_of(name);
    if (start == nullptr || start == name) {
        return false;
    }
    char *ending = string_format(".%.*s", (int)strcspn(start + 1, "."), start + 1);
    for (char *letter = ending; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    bool is_listed = strchr(ending, ' ') == nullptr && string_has_word(endings, ending);
    free(ending);
    return is_listed;
}

char *source_file_stem(const char *path) {
    const char *name = basename(path);
    return string_format("%.*s", (int)(ending_of(name) - name), name);
}

[[noreturn]] static void refuse(const char *path, const char *cause) {
    fail(STATUS_BAD_INPUT, "--kernel: cannot read %s: %s", path, cause);
}

off_t source_file_check(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        refuse(path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        refuse(path, "it is not an ordinary file");
    }
    return status.st_size;
}

static char *read_text(const char *path) {
    if (source_file_check(path) > MAX_SOURCE_MIB << 20) {
        fail(STATUS_BAD_INPUT, "--kernel: %s is larger than the limit of %d MiB", path,
             MAX_SOURCE_MIB);
    }
    FILE *file = fopen(path, "re");
    char *bytes = nullptr;
    ssize_t length = file != nullptr ? getdelim(&bytes, &(size_t){}, '\0', file) : -1;
    if (file == nullptr || ferror(file)) {
        refuse(path, strerror(errno));
    }
    fclose(file);
    if (length <= 0) {
        refuse(path, "it is empty");
    }
    if (bytes[length - 1] == '\0') {
        refuse(path, "it is not UTF-8 text");
    }
    if (strncmp(bytes, "\xEF\xBB\xBF", 3) == 0) {
        memmove(bytes, bytes + 3, (size_t)length - 2);
    }
    return bytes;
}

char *source_file_read(const char *path) {
    static struct facts texts;
    char *text = nullptr;
#pragma omp critical(source_file)
    {
        const char *before = facts_get(&texts, path);
        text = before != nullptr ? string_copy(before) : read_text(path);
        if (before == nullptr) {
            facts_set(&texts, path, "%s", text);
        }
    }
    return text;
}
