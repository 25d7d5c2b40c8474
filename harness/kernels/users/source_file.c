#include "harness/kernels/users/source_file.h"

#include "reports/base/fail.h"
#include "reports/base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MAX_SOURCE_MIB = 16;

static const struct {
    const char *ending;
    enum language language;
} endings[] = {
    {".c", LANGUAGE_C},       {".h", LANGUAGE_C},        {".cpp", LANGUAGE_CXX},
    {".cc", LANGUAGE_CXX},    {".cxx", LANGUAGE_CXX},    {".hpp", LANGUAGE_CXX},
    {".hh", LANGUAGE_CXX},    {".glsl", LANGUAGE_GLSL},  {".frag", LANGUAGE_GLSL},
    {".comp", LANGUAGE_GLSL}, {".so", LANGUAGE_LIBRARY},
};

// A library's version, as in libhit.so.1.2, counts as part of the ending.
static const char *ending_of(const char *name) {
    const char *version = strstr(name, ".so.");
    if (version != nullptr && version[3 + strspn(version + 3, ".0123456789")] == '\0') {
        return version;
    }
    return strrchr(name, '.');
}

enum language language_of(const char *path) {
    const char *name = basename(path);
    const char *ending = ending_of(name);
    for (int i = 0; i < COUNT_OF(endings) && ending != nullptr && ending != name; i++) {
        size_t length = 1 + strcspn(ending + 1, ".");
        if (strlen(endings[i].ending) == length &&
            strncasecmp(ending, endings[i].ending, length) == 0) {
            return endings[i].language;
        }
    }
    return LANGUAGE_NONE;
}

char *source_file_stem(const char *path) {
    const char *name = basename(path);
    return string_format("%.*s", (int)(ending_of(name) - name), name);
}

[[noreturn]] static void refuse(const char *path, const char *cause) {
    fail(STATUS_BAD_INPUT, "--kernel: cannot read %s: %s", path, cause);
}

void source_file_check(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        refuse(path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        refuse(path, "it is not an ordinary file");
    }
    if (language_of(path) != LANGUAGE_LIBRARY && status.st_size > MAX_SOURCE_MIB << 20) {
        fail(STATUS_BAD_INPUT, "--kernel: %s is larger than the limit of %d MiB", path,
             MAX_SOURCE_MIB);
    }
}

char *source_file_read(const char *path) {
    source_file_check(path);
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
